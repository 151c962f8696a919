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
    info, player = draft.info, draft.caller.player
    taken = info.taken.get(role)
    if taken and taken.player == player and info.seats.get(role) != player:
        return taken.away or not (info.owner(role) or info.roles[role].restricted)
    return info.covered.get(role) == player


def require_claim(draft: Draft, role: Role) -> None:
    if not may_take_back(draft, role):
        _require_open(draft, role)
        _require_secrets_known(draft, role)
        _require_may_hold(draft, role, draft.caller.player)


def require_release(draft: Draft, role: Role) -> None:
    info = draft.info
    if role in info.served and info.bot_in(role):
        raise forbidden(f"The server runs {info.labels([role])} until a program takes it.")
    if (owner := info.owner(role)) is None:
        _require_open(draft, role)
    elif owner != draft.caller.player and not draft.in_charge:
        raise _taken(draft, role, owner)
    if owner != draft.caller.player:
        _require_no_wrong(draft, role)


def require_assign(draft: Draft, role: Role, player: str) -> None:
    info, giver = draft.info, draft.caller.player
    owner, running = info.owner(role), info.status == "playing"
    _require_unrestricted(draft, role)
    if owner == giver and running:
        return
    if owner != player:
        _require_secrets_known(draft, role)
    if owner is None:
        _require_open(draft, role)
        # A host with no stake in the role may move someone to the other team.
        impartial = draft.by_host and giver != player and not is_rival(info, giver, role)
        if not impartial or info.roles[role].private or player in info.owners():
            _require_may_hold(draft, role, player)
    elif owner != giver:
        _require_say_over(draft, role, owner)
        if running and owner != player:
            _require_may_replace(draft, role, owner, player)


def bot_terms(draft: Draft, role: Role, *, keep: bool) -> BotTerms:
    info, player = draft.info, draft.caller.player
    owner = info.owner(role)
    if role in info.served:
        if owner != player:
            draft.require_host(f"hand out {info.labels([role])}")
        return BotTerms(kept=False, pick=True)
    if not info.roles[role].bots:
        raise forbidden(f"A server bot cannot play {info.labels([role])}.")
    if owner is None:
        _require_open(draft, role)
        if info.bot_in(role):
            _require_no_wrong(draft, role)
        absence.require_replaceable(draft, role, by_bot=True)
        return BotTerms(kept=False, pick=not could_wrong(info, player, role))
    if owner == player:
        if not keep:
            _require_unrestricted(draft, role)
        return BotTerms(kept=keep, pick=True)
    if role in draft.view.get("personal", ()):
        why = f"{info.labels([role])} needs the word of {info.name_of(owner)} now"
        raise forbidden(f"{why}, and no bot can give it.")
    rival = is_rival(info, player, role)
    if not draft.in_charge or (rival and info.status == "playing"):
        absence.require_coverable(draft, role, owner)
        return BotTerms(kept=True, pick=not rival and not info.roles[role].restricted)
    # A program that hosts, such as a steward, seats bots that are meant to play to the end.
    kept = not draft.caller.bot and (info.is_person(owner) or absence.is_away(draft, owner))
    return BotTerms(kept, pick=not rival)


def _taken(draft: Draft, role: Role, owner: str) -> Exception:
    return forbidden(f"{draft.info.labels([role])} is taken by {draft.info.name_of(owner)}.")


def _require_unrestricted(draft: Draft, role: Role) -> None:
    if draft.info.roles[role].restricted:
        draft.require_host(f"hand out {draft.info.labels([role])}")


def _require_open(draft: Draft, role: Role) -> None:
    """The role must be free, or with a server bot and kept for nobody."""
    info = draft.info
    if owner := info.owner(role):
        raise _taken(draft, role, owner)
    _require_unrestricted(draft, role)
    if (parent := info.parent) and not draft.in_charge:
        if parent.holder not in info.players:
            raise forbidden("This table is played for a seat in another game. Take that seat.")
        if info.bot_in(role):
            raise forbidden(f"{info.name_of(parent.holder)} decides who plays at this table.")


def _require_no_wrong(draft: Draft, role: Role) -> None:
    if could_wrong(draft.info, draft.caller.player, role):
        raise forbidden(f"You have no say over {draft.info.labels([role])}: you are a rival.")


def _require_say_over(draft: Draft, role: Role, owner: str) -> None:
    """The host has it. Where the host is a rival, allies have it while the owner is away."""
    info = draft.info
    for_host = (
        could_wrong(info, info.host, role)
        and draft.caller.player in info.owners()
        and absence.is_away(draft, owner)
    )
    if not (draft.in_charge or for_host):
        raise _taken(draft, role, owner)
    if role not in info.served:
        _require_no_wrong(draft, role)


def _require_may_replace(draft: Draft, role: Role, owner: str, player: str) -> None:
    info = draft.info
    _require_no_rival(draft, role, player)
    if info.roles[role].private and not (
        absence.is_away(draft, owner) and _is_newcomer(draft, player)
    ):
        raise _private(draft, role, owner)


def _require_may_hold(draft: Draft, role: Role, player: str) -> None:
    """For a role that has no owner."""
    info = draft.info
    role_info, taken = info.roles[role], info.taken.get(role)
    if taken.player == player if taken else role in info.played.get(player, ()):
        return
    _require_no_rival(draft, role, player)
    absence.require_replaceable(draft, role, by_bot=False)
    if taken is None or not role_info.private or _is_newcomer(draft, player):
        return
    # A restricted role whose owner has left the table is the host's to fill.
    if not role_info.restricted or taken.player in info.players:
        raise _private(draft, role, taken.player)


def _require_no_rival(draft: Draft, role: Role, player: str) -> None:
    info = draft.info
    if could_wrong(info, player, role):
        who = "You play" if player == draft.caller.player else f"{info.name_of(player)} plays"
        raise forbidden(f"{who} for a rival team, and so cannot have {info.labels([role])}.")


def _is_newcomer(draft: Draft, player: str) -> bool:
    return player not in draft.info.played and player != draft.info.host


def _private(draft: Draft, role: Role, owner: str) -> Exception:
    info = draft.info
    whose = f"{info.name_of(owner)}'s" if owner in info.players else "its last player's"
    why = f"{info.labels([role])} would show {whose} secrets"
    return forbidden(f"{why}, so only a bot can take over, or a newcomer once they are gone.")


def _require_secrets_known(draft: Draft, role: Role) -> None:
    """Only the author of the secret options hands out a role that can read them."""
    info, role_info = draft.info, draft.info.roles[role]
    if not (role_info.restricted and role_info.private) or role in info.served:
        return
    for option in draft.table.game.info.options:
        if info.secrets.get(option.name, draft.caller.player) != draft.caller.player:
            way = " Change or clear that option first." if info.status == "lobby" else ""
            why = (
                f"{role_info.label} would show the secret {option.label}, which another player set."
            )
            raise forbidden(why + way)
