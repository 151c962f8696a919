"""Notes the moments of a game from which its story is told at the end."""

from collections.abc import Iterable, Iterator

from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Moment
from quietus_core.game import Event

_KINDS = {
    ("enter", "ally"): "joined",
    ("enter", "minion"): "arrived",
    ("damage", "villain"): "struck",
    ("damage", "hero"): "hurt",
    ("damage", "alter_ego"): "hurt",
    ("defeat", "villain"): "stage",
    ("defeat", "minion"): "beaten",
    ("defeat", "side_scheme"): "foiled",
    ("defeat", "ally"): "lost",
    ("defeat", "hero"): "fell",
    ("defeat", "alter_ego"): "fell",
    ("completed", "main_scheme"): "completed",
}
_TYPES = {event for event, _ in _KINDS}


def moments(before: Play, events: Iterable[Event]) -> Iterator[Moment]:
    """Those of one command. Cards are named as they were before it."""
    position = before.position
    number, stages = position.round, len(position.stages)
    for event in events:
        if event.type == "phase":
            number = event.data.get("round", number)
        card = event.data.get("card") if event.type in _TYPES else None
        if card not in position.pieces and card not in before.content.card_faces:
            continue
        face = before.face(card)
        kind = _KINDS.get((event.type, face.type))
        if kind == "stage":
            kind, stages = "stage" if stages else "won", stages - 1
        if kind:
            yield [number, kind, face.name, event.data.get("amount", 0)]
