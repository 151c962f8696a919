"""Each room's quiet character: a tint for its floor, and a faint sign in place of the dot."""

import re
from typing import NamedTuple

from quietus_client.tui.styled_text import STONE
from quietus_core.game import View


class Look(NamedTuple):
    ground: str
    ink: str
    sign: str


HALL, TEMPLE = Look("#0f131b", STONE, "·"), Look("#171020", "#4b3a5e", "·")
# No sign is one that the board gives a meaning to.
_LOOKS = {
    "control|engine|machine": Look("#141c19", "#3f5c4d", "⌐"),
    "teleport|portal": Look("#101b26", "#35536b", "¨"),
    "ossuary|crypt|tomb|bone|catacomb|charnel": Look("#1b1d18", "#5f6150", "∞"),
    "vestry|wardrobe|robing|sacristy": Look("#1f1420", "#614063", "∩"),
    "script|library|archive|study": Look("#1d1712", "#64513a", "¶"),
    "cistern|well|bath|sewer|drain|pump": Look("#0c1f22", "#2c5f63", "˘"),
    "refectory|kitchen|mess|dining|larder|cellar|butcher": Look("#201a17", "#62503f", "∪"),
    "reliquar|treasur|vault": Look("#16162b", "#665c3d", "∴"),
    "armou?ry|arsenal|forge|smithy|magazine|gun": Look("#1a1e24", "#545e6e", "†"),
    r"cell|prison|dungeon|gaol|jail|kennel|oubliette|\bpen\b": Look("#121214", "#4a4a52", "¦"),
    "barrack|guard|dormitor|quarters": Look("#181b11", "#4e5736", "≡"),
    "chapel|shrine|altar|oratory|choir": Look("#120b1a", "#583b75", "‡"),
}
_CHAMBER = Look("#19171d", "#514a58", "·")


def look_of(room: View) -> Look:
    """By the room's device, or else by its name, so that owners' rooms have one too."""
    name = room.get("device") or room["name"]
    fits = (look for names, look in _LOOKS.items() if re.search(names, name, re.IGNORECASE))
    return next(fits, _CHAMBER)
