"""A table in words, for any game. What these return is not yet safe to print."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from quietus_client.sdk.client import Client
from quietus_client.table.event_text import named, role_name
from quietus_client.table.lookup import members
from quietus_client.table.option_text import role_options
from quietus_client.table.outline import outline
from quietus_client.text import counted
from quietus_core.game import Role, View
from quietus_core.registry import find_game, game_names

_MOST_NAMED = 2


def who(client: Client) -> list[str]:
    table = client.view["table"]
    lines = [_seat(client, role) for role in table["roles"]]
    seated = {*table["seats"].values(), *table["covered"].values()}
    if standing := [_person(client, key) for key in members(client.view) if key not in seated]:
        lines.append(f"Without a role: {', '.join(standing)}")
    if client.spectators:
        lines.append(f"Watching: {client.spectators}")
    return lines


def status(view: View) -> str:
    """What the table is waiting for."""
    table = view["table"]
    if "outcome" in view:
        reason = named(view["outcome"]["reason"], view)
        return f"The game is over ({result(view)}). {reason} {scores(view)}".rstrip()
    if table["status"] == "lobby":
        free = [role for role in table["roles"] if role not in table["seats"]]
        return f"Free roles: {', '.join(free)}." if free else "Waiting for the host to start."
    if table["paused"]:
        return "The game is paused."
    if not view["waiting"]:
        return "Waiting for an answer."
    held: dict[str, list[str]] = {}
    for role in view["waiting"]:
        player = table["players"].get(table["seats"].get(role), {"name": "free"})
        held.setdefault(player["name"], []).append(role)
    awaited = (f"{', '.join(roles)} ({name})" for name, roles in held.items())
    return f"Waiting for {'; '.join(awaited)}."


def vacancy(table: View, role: Role) -> str:
    return "free, optional" if table["role_info"].get(role, {}).get("optional") else "free"


def game_title(game: str) -> str:
    return find_game(game).info.title if game in game_names() else game.title()


def result(view: View) -> str:
    """Who wins, where a role, a team or the game's own rival does; otherwise the outcome's word."""
    outcome, roles = view["outcome"], view["table"].get("role_info", {})
    word: str = outcome["result"]
    side = [role for role in roles if word in (role, roles[role].get("team"))]
    order = outcome.get("ranking")
    ranked = word in outcome.get("scores", {}) or (isinstance(order, list) and word in order)
    if not side and not ranked:
        return word
    if names := _winners(view["table"], side):
        return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}"
    # A team may share its name with the role that leads it.
    return f"{role_name(view, word) if side == [word] else word[:1].upper() + word[1:]} wins"


def _winners(table: View, side: list[Role]) -> list[str]:
    """The people who won, if they are few, played no other side, and had no bot beside them."""
    holders = {
        role: table["covered"].get(role) or player
        for role, player in table["seats"].items()
        if not table.get("role_info", {}).get(role, {}).get("served")
    }
    people = list(dict.fromkeys(holders[role] for role in side if role in holders))
    beaten = {player for role, player in holders.items() if role not in side}
    known = {key for key, player in table["players"].items() if not player.get("bot")}
    clear = len(people) <= _MOST_NAMED and set(people) <= known - beaten
    return [table["players"][player]["name"] for player in people] if clear else []


def has_lost(view: View, roles: list[Role]) -> bool:
    """Whether the game went against the holder of these roles."""
    word, info = view["outcome"]["result"], view["table"]["role_info"]
    won = any(word in (role, info[role].get("team")) for role in roles)
    return bool(roles) and not won and word not in ("won", "draw", "closed")


def score_items(view: View) -> list[tuple[str, str]]:
    """The parts of the outcome's one score and then their sum, each as points and words."""
    outcome = view["outcome"]
    if type(outcome.get("score")) is not int:
        return []
    items = [
        (f"{item['points']:,}", ": ".join(filter(None, [item["label"], item.get("detail")])))
        for item in outcome.get("score_items", ())
    ]
    return [*items, (f"{outcome['score']:,}", "Score")]


def ranking(view: View) -> list[tuple[str, str]]:
    """Each role with whoever played it, and its score, highest first."""
    table, outcome, rows = view["table"], view["outcome"], []
    scored = outcome.get("scores", {}).items()
    for role, score in sorted(scored, key=lambda each: (-each[1], each[0] != outcome["result"])):
        player = table["players"].get(table["covered"].get(role) or table["seats"].get(role), {})
        label = role_name(view, role)
        who = label if (name := player.get("name", label)) in label else f"{label} ({name})"
        rows.append((who, f"{score:,.10g}"))
    return rows


def scores(view: View) -> str:
    rows = ranking(view) if "outcome" in view else []
    return f"Scores: {', '.join(f'{who} {score}' for who, score in rows)}." if rows else ""


def prompts(view: View, roles: Iterable[Role]) -> list[str]:
    """What these roles are being asked."""
    asked = view.get("prompts", {})
    return [f"{role_name(view, role)}: {asked[role]['text']}" for role in roles if role in asked]


def duration(seconds: int) -> str:
    """In its two largest units, such as `1 minute 30 seconds`."""
    parts = []
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "0 seconds"


def settings(table: View) -> list[str]:
    """Under the names by which they are changed."""
    chosen = table["settings"]
    timer = f"{duration(chosen['timer'])} for each move" if chosen["timer"] else "off"
    return outline(chosen | {"timer": timer, "title": chosen["title"] or "none"})


def listed(table: Mapping[str, Any]) -> str:
    """An entry of the protocol's `tables`."""
    title = f" ({table['title']})" if table["title"] else ""
    moved = datetime.fromtimestamp(table["updated"]).strftime("%d %b at %H:%M")
    reached = [table.get("mission"), table.get("round") and f"round {table['round']}"]
    moved += "".join(f", {each}" for each in reached if each)
    return f"{table['game']}{title} with {', '.join(table['players'])}, last played {moved}"


def _seat(client: Client, role: Role) -> str:
    table = client.view["table"]
    holder, owner = table["seats"].get(role), table["covered"].get(role)
    line = f"{role}: {_person(client, holder) if holder else vacancy(table, role)}"
    line += f", for {_person(client, owner)}" if owner else ""
    return line + (f" ({own})" if (own := role_options(table, role)) else "")


def _person(client: Client, player: str) -> str:
    table = client.view["table"]
    notes = {
        "you": player == client.player,
        "host": player == table["host"],
        "offline": player not in {*client.online, client.player} and not player.startswith("bot:"),
    }
    said = ", ".join(note for note, holds in notes.items() if holds)
    return f"{table['players'][player]['name']}{f' ({said})' if said else ''}"
