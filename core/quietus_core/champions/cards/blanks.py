"""What is left of a card whose text box is treated as blank."""

from msgspec.structs import replace

from quietus_core.champions.cards.face import Face
from quietus_core.champions.cards.keywords import KEYWORDS
from quietus_core.champions.text.rewriting import heads


def blanks_cards(face: Face) -> bool:
    constant = any(key == "blank" for _, key, _ in face.grants)
    return constant or "blank" in heads([ability.effect for ability in face.abilities])


def blanked(face: Face) -> Face:
    """It keeps its traits and figures, among which are an attachment's bonuses to its host."""
    numbers = {key: number for key, number in face.numbers.items() if key not in KEYWORDS}
    bonuses = [each for each in face.grants if each == [["host"], each[1], numbers.get(each[1])]]
    return replace(face, numbers=numbers, grants=bonuses, abilities=[])
