"""Brings a campaign on a real server to the position that a client's test starts from."""

STRAIT = '''name = "The <b>[Strait]"
map = """
M M C S f
 . - K A .
"""
'''
"""With `SEED`, Chaos starts on a1, b1 and the Bridgehead a2, and picks a scenario first."""
SEED = "strait7"


async def advance(clients, reached):
    """Whoever is awaited follows the bot's advice, until the game's view is as wanted."""
    while True:
        seq = max(client.seq for client in clients)
        for client in clients:
            await client.until(lambda _, client=client, seq=seq: client.seq >= seq)
        if reached(clients[0].view["game"]):
            return
        actor = next(client for client in clients if client.awaited)
        move = await actor.hint()
        await actor.act(move.role, move.command)


def in_phase(phase, turn=1):
    return lambda game: (game["turn"], game["phase"]) == (turn, phase)
