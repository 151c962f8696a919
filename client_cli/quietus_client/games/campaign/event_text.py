"""A campaign's sentences for a terminal: with people's names, and with secrets folded away."""

import re
from collections.abc import Mapping
from typing import Any

from quietus_core.game import Role, View

_ROLE = re.compile(
    r"(?:[Tt]he )?(?P<adjective>Imperial|Chaos) commander"
    r"|(?P<first>Imperial|Chaos|Renegade) player (?P<number>\d+)"
)
_OLD_LINK = re.compile(r" Watch it: \S+$")
"""Stored events name the server as their steward knew it, which may be of no use here."""
_SIDES = {"Imperial": "imperium", "Renegade": "imperium", "Chaos": "chaos"}
_FOLDED = {
    "site_edited": "The referee edits the Site's table.",
    "site_rolled": "The Site's die is rolled in secret.",
}


def person(view: View, role: Role) -> str:
    """Whose seat this is, even while a bot covers it; empty for a bot's own or a free one."""
    table = view["table"]
    holder = table["players"].get(table["covered"].get(role) or table["seats"].get(role))
    return str(holder["name"]) if holder and not holder.get("bot") else ""


def who(view: View, role: Role) -> str:
    """A player's own name, with the army's number if they lead several."""
    players, name = view["game"]["players"], person(view, role)
    army = str(players[role]["name"]).replace(" player", "")
    if not name:
        return army
    several = [person(view, each) for each in players].count(name) > 1
    return f"{name} ({army})" if several else name


def named(text: str, view: View) -> str:
    """A sentence of the rules with people in place of roles. It must hold no user's words."""
    if view.get("table", {}).get("game") != "campaign" or "game" not in view:
        return text

    def name(found: re.Match[str]) -> str:
        if found["adjective"]:
            leader = person(view, _SIDES[found["adjective"]])
            return f"{leader} ({found['adjective']} commander)" if leader else found[0]
        role = f"{_SIDES[found['first']]}-{found['number']}"
        return who(view, role) if person(view, role) else found[0]

    return _ROLE.sub(name, _OLD_LINK.sub("", text))


def folded(event: Mapping[str, Any]) -> str:
    """What stands in for an event that is hidden until asked for, or else nothing."""
    if event["type"] == "invited":
        return f"The mission of battle {event.get('battle')} awaits its player."
    return _FOLDED.get(event["type"], "")


def unfolded(event: Mapping[str, Any]) -> str:
    """All that a folded event says. In an old campaign its text holds the secret itself."""
    text = str(event.get("secret", event["text"]))
    invite = event.get("invite", "")
    return text if invite in text else f"{text} Its invite: {invite}"
