"""Whether a table is about to move on by itself."""

from quietus_client.sdk.client import Client
from quietus_protocol.bot_turns import awaited, bots_may_move


def server_bots_move(client: Client) -> bool:
    """They are about to, so it is not worth saying that they are awaited."""
    view = client.view
    seats, waiting = view["table"]["seats"], view["waiting"]
    if not waiting:
        return _only_bots_can_be_asked(client)
    return all(
        seats.get(role, "").startswith("bot:") and bots_may_move(view, role) for role in waiting
    )


def bots_are_done(client: Client) -> bool:
    """Whether a script's next line can be read."""
    view, table = client.view, client.view["table"]
    if not client.roles:
        return True
    if not view["waiting"]:
        return not _only_bots_can_be_asked(client)
    seats = [
        table["seats"][role]
        for role in awaited(view, bots=True)
        if table["role_info"][role]["bots"] and bots_may_move(view, role)
    ]
    return not any(seat.startswith("bot:") or seat in client.online for seat in seats)


def _only_bots_can_be_asked(client: Client) -> bool:
    """A running game that waits for nobody is asking someone in secret."""
    seats = client.view["table"]["seats"]
    others = [seat for role, seat in seats.items() if role not in client.roles]
    return bots_may_move(client.view) and all(seat.startswith("bot:") for seat in others)
