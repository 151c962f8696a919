"""What lists, records and ladders keep of a game, read from its stored view."""

from typing import TYPE_CHECKING

from msgspec import Struct

from quietus_core.game import Headline, Refused, Role, View
from quietus_core.registry import find_game
from quietus_server.logs import log

if TYPE_CHECKING:
    from quietus_server.table.info import TableInfo

CLOSED = "closed"


class Share(Struct, frozen=True, omit_defaults=True):
    """One player's part in a finished game. `won` is None for someone who took no side."""

    roles: list[Role]
    labels: list[str]
    won: bool | None = None
    score: int | float | None = None


class Ending(Struct, frozen=True, omit_defaults=True):
    time: float
    mission: str
    round: int
    result: str
    reason: str
    score: int | None = None
    shares: dict[str, Share] = {}
    lesson: bool = False
    """Whether the game leads on to a real one, with whose scores its own cannot be compared."""


def headline_of(info: "TableInfo", view: View) -> Headline:
    """Tables are listed and ended even if their game is at fault, or no longer installed."""
    try:
        headline = find_game(info.game).info.headline
        return headline(info.shown, view.get("game", {})) if headline else Headline()
    except Refused:
        return Headline()
    except Exception:
        log.exception("headline failed", table=info.id, game=info.game)
        return Headline()


def is_win(result: str, role: Role, team: str) -> bool:
    return bool(result) and result in ("won", role, team)


def ending_of(info: "TableInfo", view: View, time: float) -> Ending:
    outcome, headline = view["outcome"], headline_of(info, view)
    score = outcome["score"] if type(outcome.get("score")) is int else None
    shares = {}
    for player in sorted(info.owners() & info.players.keys()):
        roles = [role for role in info.roles if info.owner(role) == player]
        scores = [outcome["scores"][role] for role in roles if role in outcome.get("scores", {})]
        labels = [info.roles[role].label for role in roles]
        shares[player] = Share(
            roles, labels, _won(info, roles, outcome["result"]), max(scores, default=score)
        )
    said = (outcome["result"], outcome["reason"])
    return Ending(time, headline.mission, headline.round, *said, score, shares, "next" in outcome)


def _won(info: "TableInfo", roles: list[Role], result: str) -> bool | None:
    teams = {info.roles[role].team for role in roles} - {""}
    if result == CLOSED or (info.has_teams() and len(teams) != 1):
        return None
    return any(is_win(result, role, info.roles[role].team) for role in roles)
