"""Who may do what with a seat. Each check raises the refusal, and changes nothing.

Once a game runs, nobody takes or steers a rival's role, and a private role passes from one person
to another only with its owner's consent, or to a newcomer while the owner is away.
"""

from typing import NamedTuple

from quietus_core.game import Role
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.rules import absence
from quietus_server.table.rules.teams import could_wrong, is_rival


class BotTerms(NamedTuple):
    """Whether the seat is `kept` for its owner, and whether the caller may `pick` the bot."""

    kept: bool
    pick: bool


def may_take_back(draft: Draft, role: Role) -> bool:
    """Whether the role is kept for the caller, or was taken from them and is still theirs."""
    lobby, player = draft.lobby, draft.caller.player
    taken = lobby.taken.get(role)
    if taken and taken.player == player and lobby.seats.get(role) != player:
        return taken.away or not (lobby.owner(role) or lobby.roles[role].restricted)
    return lobby.covered.get(role) == player


def require_claim(draft: Draft, role: Role) -> None:
    if not may_take_back(draft, role):
        _require_open(draft, role)
        _require_secrets_known(draft, role)
        _require_may_hold(draft, role, draft.caller.player)


def require_release(draft: Draft, role: Role) -> None:
    lobby = draft.lobby
    if role in lobby.served and lobby.bot_in(role):
        raise forbidden(f"The server runs {lobby.labels([role])} until a program takes it.")
    if (owner := lobby.owner(role)) is None:
        _require_open(draft, role)
    elif owner != draft.caller.player and not draft.in_charge:
        raise _taken(draft, role, owner)
    if owner != draft.caller.player:
        _require_no_wrong(draft, role)


def require_assign(draft: Draft, role: Role, player: str) -> None:
    lobby, giver = draft.lobby, draft.caller.player
    owner, running = lobby.owner(role), lobby.status == "playing"
    _require_unrestricted(draft, role)
    if owner == giver and running:
        return
    if owner != player:
        _require_secrets_known(draft, role)
    if owner is None:
        _require_open(draft, role)
        # A host with no stake in the role may move someone to the other team.
        impartial = draft.by_host and giver != player and not is_rival(lobby, giver, role)
        if not impartial or lobby.roles[role].private or player in lobby.owners():
            _require_may_hold(draft, role, player)
    elif owner != giver:
        _require_say_over(draft, role, owner)
        if running and owner != player:
            _require_may_replace(draft, role, owner, player)


def bot_terms(draft: Draft, role: Role, *, keep: bool) -> BotTerms:
    lobby, player = draft.lobby, draft.caller.player
    owner = lobby.owner(role)
    if role in lobby.served:
        if owner != player:
            draft.require_host(f"hand out {lobby.labels([role])}")
        return BotTerms(kept=False, pick=True)
    if not lobby.roles[role].bots:
        raise forbidden(f"A server bot cannot play {lobby.labels([role])}.")
    if owner is None:
        _require_open(draft, role)
        if lobby.bot_in(role):
            _require_no_wrong(draft, role)
        absence.require_replaceable(draft, role)
        return BotTerms(kept=False, pick=not could_wrong(lobby, player, role))
    if owner == player:
        if not keep:
            _require_unrestricted(draft, role)
        return BotTerms(kept=keep, pick=True)
    if role in draft.view.get("personal", ()):
        why = f"{lobby.labels([role])} needs the word of {lobby.name_of(owner)} now"
        raise forbidden(f"{why}, and no bot can give it.")
    rival = is_rival(lobby, player, role)
    if not draft.in_charge or (rival and lobby.status == "playing"):
        absence.require_coverable(draft, role, owner)
        return BotTerms(kept=True, pick=not rival and not lobby.roles[role].restricted)
    # A program that hosts, such as a steward, seats bots that are meant to play to the end.
    kept = not draft.caller.bot and (lobby.is_person(owner) or absence.is_away(draft, owner))
    return BotTerms(kept, pick=not rival)


def _taken(draft: Draft, role: Role, owner: str) -> Exception:
    return forbidden(f"{draft.lobby.labels([role])} is taken by {draft.lobby.name_of(owner)}.")


def _require_unrestricted(draft: Draft, role: Role) -> None:
    if draft.lobby.roles[role].restricted:
        draft.require_host(f"hand out {draft.lobby.labels([role])}")


def _require_open(draft: Draft, role: Role) -> None:
    """The role must be free, or with a server bot and kept for nobody."""
    lobby = draft.lobby
    if owner := lobby.owner(role):
        raise _taken(draft, role, owner)
    _require_unrestricted(draft, role)
    if (parent := lobby.parent) and not draft.in_charge:
        if parent.holder not in lobby.players:
            raise forbidden("This table is played for a seat in another game. Take that seat.")
        if lobby.bot_in(role):
            raise forbidden(f"{lobby.name_of(parent.holder)} decides who plays at this table.")


def _require_no_wrong(draft: Draft, role: Role) -> None:
    if could_wrong(draft.lobby, draft.caller.player, role):
        raise forbidden(f"You have no say over {draft.lobby.labels([role])}: you are a rival.")


def _require_say_over(draft: Draft, role: Role, owner: str) -> None:
    """The host has it. Where the host is a rival, allies have it while the owner is away."""
    lobby = draft.lobby
    for_host = (
        could_wrong(lobby, lobby.host, role)
        and draft.caller.player in lobby.owners()
        and absence.is_away(draft, owner)
    )
    if not (draft.in_charge or for_host):
        raise _taken(draft, role, owner)
    if role not in lobby.served:
        _require_no_wrong(draft, role)


def _require_may_replace(draft: Draft, role: Role, owner: str, player: str) -> None:
    lobby = draft.lobby
    _require_no_rival(draft, role, player)
    if lobby.roles[role].private and not (
        absence.is_away(draft, owner) and _is_newcomer(draft, player)
    ):
        raise _private(draft, role, owner)


def _require_may_hold(draft: Draft, role: Role, player: str) -> None:
    """For a role that has no owner."""
    lobby = draft.lobby
    info, taken = lobby.roles[role], lobby.taken.get(role)
    if taken.player == player if taken else role in lobby.played.get(player, ()):
        return
    _require_no_rival(draft, role, player)
    if taken is None or not info.private or _is_newcomer(draft, player):
        return
    # A restricted role whose owner has left the table is the host's to fill.
    if not info.restricted or taken.player in lobby.players:
        raise _private(draft, role, taken.player)


def _require_no_rival(draft: Draft, role: Role, player: str) -> None:
    lobby = draft.lobby
    if could_wrong(lobby, player, role):
        who = "You play" if player == draft.caller.player else f"{lobby.name_of(player)} plays"
        raise forbidden(f"{who} for a rival team, and so cannot have {lobby.labels([role])}.")


def _is_newcomer(draft: Draft, player: str) -> bool:
    return player not in draft.lobby.played and player != draft.lobby.host


def _private(draft: Draft, role: Role, owner: str) -> Exception:
    lobby = draft.lobby
    whose = f"{lobby.name_of(owner)}'s" if owner in lobby.players else "its last player's"
    why = f"{lobby.labels([role])} would show {whose} secrets"
    return forbidden(f"{why}, so only a bot can take over, or a newcomer once they are gone.")


def _require_secrets_known(draft: Draft, role: Role) -> None:
    """Only the author of the secret options hands out a role that can read them."""
    lobby, info = draft.lobby, draft.lobby.roles[role]
    if not (info.restricted and info.private) or role in lobby.served:
        return
    for option in draft.table.game.info.options:
        if lobby.secrets.get(option.name, draft.caller.player) != draft.caller.player:
            way = " Change or clear that option first." if lobby.status == "lobby" else ""
            why = f"{info.label} would show the secret {option.label}, which another player set."
            raise forbidden(why + way)
