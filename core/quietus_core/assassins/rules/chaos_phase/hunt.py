"""What a renegade on alert does in the Chaos phase."""

from operator import attrgetter

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.board.space import FAR, Field, mask_of
from quietus_core.assassins.rules.combat import attack, blow_of, range_of
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.sight import (
    adjacent_assassins,
    assassin_squares,
    noticeable,
    noticed,
)
from quietus_core.assassins.state import Assassin, Chaos, Figure


def send_hunter(play: Play, chaos: Chaos, hunter: Figure) -> None:
    chosen = _choose_attack(play, hunter)
    if not chosen and (quarry := _quarry(play, hunter)):
        _hunt(play, hunter, quarry)
        chosen = _choose_attack(play, hunter)
    if chosen:
        how, target = chosen
        if (facing := play.space.direction(hunter.at, target.at)) is not None:
            hunter.facing = facing
        chaos.attackers += (hunter.id,)
        attack(play, hunter, target, blow_of(hunter, how))


def close_in(play: Play, hunter: Figure, pace: int) -> None:
    """Hunt, `pace` squares farther than the roll, and make no attack."""
    if not adjacent_assassins(play.state, hunter.at) and (quarry := _quarry(play, hunter)):
        _hunt(play, hunter, quarry, pace)


def _choose_attack(play: Play, hunter: Figure) -> tuple[str, Assassin] | None:
    state, span = play.state, play.space.span
    if adjacent := adjacent_assassins(state, hunter.at):
        return "fight", min(adjacent, key=attrgetter("wounds"))
    if not (in_sight := noticed(state, hunter)):
        return None
    if in_range := [each for each in in_sight if span(hunter.at, each.at) <= range_of(hunter)]:
        return "shoot", min(in_range, key=lambda each: (span(hunter.at, each.at), each.wounds))
    return None


def _quarry(play: Play, hunter: Figure) -> Assassin | None:
    state, space = play.state, play.space
    quarry, best, in_temple = None, (FAR, -1, 0), state.in_temple(hunter)
    # No way is shorter than the span, so trying the likeliest first spares the other fields.
    prey = enumerate(noticeable(state))
    for span, place, assassin in sorted([(space.span(hunter.at, a.at), n, a) for n, a in prey]):
        if span > best[0]:
            break
        if state.in_temple(assassin) == in_temple:
            distance = space.field(1 << assassin.at, state.revealed).distance(hunter.at, best[0])
            if (rank := (distance, assassin.wounds, place)) < best:
                quarry, best = assassin, rank
    return quarry


def _hunt(play: Play, hunter: Figure, quarry: Assassin, pace: int = 0) -> None:
    state, space = play.state, play.space
    passable = state.revealed & ~assassin_squares(state)
    beside = space.around(1 << quarry.at) & passable
    for goals in (beside & ~state.occupied, beside & state.occupied):
        field = space.field(goals, passable)
        if (distance := field.distance(hunter.at)) < FAR:
            break
    else:
        return
    engaged = space.around(mask_of([assassin.at for assassin in noticeable(state)]))
    face = play.dice.roll()
    square, facing = hunter.at, hunter.facing
    route: list[str] = []
    kept = 0
    for left in range(distance, max(distance - face - pace, 0), -1):
        facing = _next_step(play, field, square, facing, left)
        square += space.offsets[facing]
        route.append(play.names[square])
        # The hunter is moved to free squares only, which is where it would go back to.
        if not state.occupied >> square & 1:
            state.put(hunter, square)
            hunter.facing, kept = facing, len(route)
            if engaged >> square & 1:
                break
    if not engaged >> hunter.at & 1:
        hunter.facing = _next_step(play, field, hunter.at, hunter.facing, distance - kept)
    play.note(
        "hunt",
        id=hunter.id,
        quarry=quarry.id,
        dice=[face],
        route=route[:kept],
        facing=COMPASS[hunter.facing],
    )


def _next_step(play: Play, field: Field, square: int, facing: int, distance: int) -> int:
    closer, exits = field.within(distance - 1), play.space.exits[square]
    if facing in exits and closer >> (square + exits[facing]) & 1:
        return facing
    for way, offset in exits.items():
        if closer >> (square + offset) & 1:
            return way
    raise AssertionError("a square that a field has reached lies next to a nearer one")
