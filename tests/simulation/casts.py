"""For each game: a table's options, and who sits where."""

from typing import NamedTuple

GAMES = ("assassins", "campaign", "champions", "thebes")


class Cast(NamedTuple):
    options: dict
    people: list
    """The roles of the host and of two guests."""
    bot: str
    """The role of the server's bot."""


def cast_of(game, random):
    """Wherever a game can keep secrets, it does."""
    seats = [["p1"], ["p2"], ["p3"]]
    match game:
        case "tally":
            return Cast({"players": 4, "goal": 10**6}, [["north"], ["east"], ["south"]], "west")
        case "assassins":
            options = {"turns": random.choice(["single", "together"])}
            return Cast(options, [["vindicare"], ["callidus"], ["eversor"]], "culexus")
        case "campaign":
            options = {"players": 1, "battles": random.choice(["reported", "played", "rolled"])}
            return Cast(options, [["referee"], ["imperium", "imperium-1"], ["chaos"]], "chaos-1")
        case "champions":
            return Cast({"hands": "closed"}, seats, "p4")
    return Cast({}, seats, "p4")


async def take_seats(cast, clients, bot=None):
    """The first client is the host."""
    for client, roles in zip(clients, cast.people, strict=True):
        await client.claim(*roles)
    await clients[0].seat_bot(cast.bot, bot=bot)
