"""Whom a step picks."""

from msgspec import Struct

from quietus_core.assassins.board.cards import Step
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.board.space import FAR, Field, mask_of
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.sight import noticeable, squares_seen
from quietus_core.assassins.state import Assassin, Figure, State

MOST_PICKED = 12
"""For the verbs that roll for each figure, and take a server's time."""

_COSTLY = ("attack", "move", "hunt")


class Source(Struct):
    """The card or tactic being resolved. A card has no `user`."""

    name: str
    psychic: bool = False
    user: Assassin | None = None
    facing: int = 0
    target: Figure | None = None


def picked(play: Play, step: Step, source: Source) -> list[Figure]:
    figures = matching(play.state, step, source)
    if step.pick != "random":
        return figures
    face = play.dice.roll()
    figures = [each for each in figures if each.id in ASSASSINS[face - 1 : face]]
    play.note("pick", dice=[face], **({"id": figures[0].id} if figures else {}))
    return figures


def matching(state: State, step: Step, source: Source) -> list[Figure]:
    """In table order. For a random pick, these are the figures that the die may fall on."""
    if step.of and not source.target:
        return []
    figures = _group(state, step.who, source)
    if step.seen and source.user:
        figures = _on(state, squares_seen(state, source.user.at, source.facing), figures)
    if step.status:
        figures = [each for each in figures if each.status == step.status]
    if step.kinds:
        figures = [each for each in figures if each.kind.name in step.kinds]
    if step.without:
        figures = [each for each in figures if step.without not in each.kind.profile.abilities]
    if source.psychic:
        figures = [each for each in figures if not _is_immune(each)]
    if step.within and figures:
        figures = _on(state, _distances(state, step, source).within(step.within), figures)
    if step.pick == "nearest":
        return _nearest(_distances(state, step, source), figures)
    return figures[:MOST_PICKED] if step.do in _COSTLY else figures


def in_play(state: State, figure: Figure) -> bool:
    return figure.id in state.renegades or figure.id in state.assassins


def _group(state: State, who: str, source: Source) -> list[Figure]:
    if who == "renegades":
        return list(state.renegades.values())
    if who in ("self", "target"):
        one = source.user if who == "self" else source.target
        return [one] if one and in_play(state, one) else []
    group: list[Figure] = list(state.assassins.values())
    if source.user in group:
        group.remove(source.user)
    return group if who == "assassins" else [*group, *state.renegades.values()]


def _on(state: State, squares: int, figures: list[Figure]) -> list[Figure]:
    taken = squares & state.occupied
    return [each for each in figures if taken >> each.at & 1] if taken else []


def _is_immune(figure: Figure) -> bool:
    return figure.kind.traits.immune_to_psychic and isinstance(figure, Assassin)


def _distances(state: State, step: Step, source: Source) -> Field:
    centre = source.target if step.of else source.user
    squares = 1 << centre.at if centre else mask_of(each.at for each in noticeable(state))
    return state.fortress.space.field(squares, state.revealed)


def _nearest(field: Field, figures: list[Figure]) -> list[Figure]:
    nearest, least = [], FAR
    for figure in figures:
        if (distance := field.distance(figure.at, least)) < least:
            nearest, least = [figure], distance
    return nearest
