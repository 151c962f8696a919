"""The `manual` commands that will work now, for a client to offer one card at a time."""

from collections.abc import Iterator
from itertools import product

from quietus_core.champions.by_hand.command import EDITS, why_closed
from quietus_core.champions.by_hand.edit import MOST, Edit, domain, places, worded
from quietus_core.champions.rules import naming
from quietus_core.champions.rules.play import Play
from quietus_core.game import Refused, Role, View


def menu(play: Play, role: Role, word: str = "") -> View:
    """The commands for one card; or else the cards, and the commands that need none."""
    if why := why_closed(play, role):
        raise Refused("bad_request", why)
    if not word:
        listed = [
            {"label": label, "cards": [{"card": card, "name": play.name(card)} for card in cards]}
            for label, cards in places(play, role)
            if cards
        ]
        return {"places": listed} | _offered(play, role, "")
    if not (named := naming.matching(play, role, word, domain(play, role, "CARD"))):
        raise Refused("bad_request", f"{naming.quoted(word)} is not a card that you can see.")
    return {"card": named[0], "name": play.name(named[0])} | _offered(play, role, named[0])


def _offered(play: Play, role: Role, card: str) -> View:
    groups: dict[str, list[View]] = {}
    for edit in EDITS.values():
        for entry in _entries(play, role, edit, card):
            groups.setdefault(entry["group"], []).append(entry)
    commands = [entry for entries in groups.values() for entry in entries]
    typed = (f"{each['stem']} N" if "stem" in each else each["command"] for each in commands)
    return {"commands": commands, "text": "; ".join(typed)}


def _entries(play: Play, role: Role, edit: Edit, card: str) -> Iterator[View]:
    kinds, counted = [kind for kind in edit.kinds if kind != "N"], "N" in edit.kinds
    if bool(card) != (kinds[:1] in (["CARD"], ["TARGET"])):
        return
    domains = [domain(play, role, kind) for kind in kinds]
    if card:
        domains[0] = [card] * (card in domains[0])
    for chosen in product(*domains):
        words = (*chosen, *[1] * counted)
        if edit.why(play, role, *words):
            continue
        said, stem = worded(play, edit, words), " ".join(["manual", edit.verb, *chosen])
        group = edit.group.format(*said)
        entry: View = {"command": stem, "label": edit.label.format(*said)}
        entry["group"] = group[:1].upper() + group[1:]
        if counted:
            most = min(edit.most(play, role, *chosen), MOST) if edit.most else MOST
            entry |= {"command": f"{stem} 1", "stem": stem, "most": most}
        yield entry
