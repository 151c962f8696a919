"""Finds the role or the player that a person means."""

import re
from collections.abc import Iterable, Sequence

from quietus_core.game import Role, View
from quietus_protocol.errors import RequestError


def refusal(why: str) -> RequestError:
    return RequestError("bad_request", why)


def starting_with(start: str, names: Iterable[str]) -> list[str]:
    """The name that is `start`, or else those that begin with it. Case does not matter."""
    start = start.casefold()
    found = [name for name in names if name.casefold().startswith(start)]
    return [name for name in found if name.casefold() == start] or found


def match_role(word: str, roles: Sequence[Role], table: View | None = None) -> Role:
    """Given the table, a role also answers to the label that the screen shows for it."""
    info = table["role_info"] if table else {}
    labels = {role: str(info.get(role, {}).get("label", role)) for role in roles}
    meant = starting_with(word, labels.values())
    match starting_with(word, roles) or [role for role in roles if labels[role] in meant]:
        case [role]:
            return role
        case []:
            known = ", ".join(_with_label(role, labels[role]) for role in roles)
            raise refusal(f"There is no role {word[:40]!r}. The roles are: {known}.")
        case several:
            raise refusal(f"{word!r} could mean {' or '.join(several)}. Type more of it.")


def _with_label(role: Role, label: str) -> str:
    return role if label.casefold() == role.casefold() else f"{role} ({label})"


def match_roles(text: str, table: View) -> list[Role]:
    """The roles in a list with commas or spaces, each once."""
    words = re.findall(r"[^\s,]+", text)
    return list(dict.fromkeys(match_role(word, table["roles"], table) for word in words))


def members(view: View) -> dict[str, str]:
    """The names of the table's players by id, without the server's bots."""
    players = view["table"]["players"]
    return {key: players[key]["name"] for key in sorted(players) if not key.startswith("bot:")}


def match_player(text: str, view: View) -> str:
    """The id of the player with this name, or of the only one whose name or id starts so."""
    names = members(view)
    if not text:
        raise refusal(f"Name a player: {', '.join(names.values())}.")
    meant = starting_with(text, names.values())
    match [key for key in names if names[key] in meant] or starting_with(text, names):
        case [player]:
            return player
        case []:
            raise refusal(f"Nobody here is called {text[:40]!r}. Type who for the list.")
        case several:
            listed = ", ".join(f"{key[:7]} ({names[key]})" for key in several)
            raise refusal(f"Several players match. Give one of these ids instead: {listed}.")


def free_roles(view: View) -> list[Role]:
    """The roles that any player could take, and that nobody has."""
    table = view["table"]
    return [
        role
        for role in table["roles"]
        if role not in table["seats"] and not table["role_info"][role]["restricted"]
    ]


def has_optional_roles(view: View) -> bool:
    return any(info.get("optional") for info in view["table"]["role_info"].values())


def required_first(view: View, roles: Iterable[Role]) -> list[Role]:
    return sorted(roles, key=lambda role: bool(view["table"]["role_info"][role].get("optional")))


def default_roles(view: View) -> list[Role]:
    """What someone takes who names none: the free roles, or one where seats may stay empty."""
    free = free_roles(view)
    return required_first(view, free)[:1] if has_optional_roles(view) else free
