"""Turns a line that is not understood into an ability that the players carry out by hand."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from quietus_core.champions.cards.face import Ability
from quietus_core.champions.text.rewriting import Unread

_LABEL = re.compile(
    r"(?P<form>hero |alter[- ]ego )?(?P<forced>forced )?"
    r"(?P<kind>action|resource|interrupt|response|setup|special|boost"
    r"|when revealed|when defeated|when completed)\s*(?:\((?P<tags>[^()]*)\))?\s*:",
    re.IGNORECASE,
)
_LIMIT = re.compile(r"\((?:limit once|max 1) per (round|phase)\.?\)", re.IGNORECASE)
_ON_ARRIVAL = re.compile(r"^attach to\b|\benters? play with\b", re.IGNORECASE)
_UNLABELLED = {"event": "action", "treachery": "revealed", "obligation": "revealed"}
_MOST_COMMAS = 4


def by_hand(line: str, card_type: str, read: Callable[[str], list[Ability]]) -> Ability | None:
    """The ability, if the line tells when it applies. `read` compiles a line or raises `Unread`.

    Its costs and tags are left to the players with the rest, so that nothing is done twice.
    """
    effect = ["by_hand", line]
    if not (label := _LABEL.search(line)):
        return _unlabelled(line, card_type)
    kind = label["kind"].lower().removeprefix("when ")
    form = (label["form"] or label["tags"] or "").strip().lower().replace("-", "_")
    form = form.replace(" ", "_")
    ability = Ability(
        kind,
        line,
        effect,
        forced=bool(label["forced"]) or kind not in ("action", "interrupt", "response"),
        form=form if form in ("hero", "alter_ego") else "",
        limit=limit[1].lower() if (limit := _LIMIT.search(line)) else "",
    )
    if kind not in ("interrupt", "response"):
        return None if kind == "resource" else ability
    commas = [found.start() for found in re.finditer(",", line) if found.start() > label.end()]
    for comma in reversed(commas[:_MOST_COMMAS]):
        try:
            trial = f"{kind}:{line[label.end() : comma]}, draw 1 card."
            return replace(ability, trigger=read(trial)[0].trigger)
        except Unread:
            continue
    # An event that waits for an unknown trigger could otherwise never be played.
    return replace(ability, kind="action", forced=False) if card_type == "event" else None


def _unlabelled(line: str, card_type: str) -> Ability | None:
    effect = ["by_hand", line]
    if line.lower().startswith("contents"):
        return Ability("setup", line, effect, forced=True)
    if kind := _UNLABELLED.get(card_type):
        return Ability(kind, line, effect, forced=kind != "action")
    if _ON_ARRIVAL.search(line):
        return Ability(
            "response", line, effect, True, trigger=[["enter", ["this"], ["anything"], ""]]
        )
    return None
