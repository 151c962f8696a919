"""The commands of an activation. Each `plan_` checks everything, and returns what is to be done."""

from collections.abc import Callable, Sequence

from quietus_core.assassins.board.notation import COMPASS, parse_direction
from quietus_core.assassins.rules.assassin_phase.activation import action_barred, take_action
from quietus_core.assassins.rules.assassin_phase.routes import plan_route
from quietus_core.assassins.rules.assassin_phase.walking import walk
from quietus_core.assassins.rules.combat import attack, blow_of, range_of
from quietus_core.assassins.rules.play import Deed, Play, illegal
from quietus_core.assassins.rules.sight import in_sight, renegades_on
from quietus_core.assassins.state import DONE, Assassin, Figure, State, id_of
from quietus_core.files import quoted

HEALS_ON = 2


def plan_move(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    route = plan_route(state, assassin, words)
    return lambda play: walk(play, assassin, route)


def plan_sprint(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    no_argument("sprint", words)
    check_action(assassin, "sprint")

    def sprint(play: Play) -> None:
        take_action(assassin, "sprint")
        _gain_steps(play, assassin, "sprint")

    return sprint


def plan_shoot(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    target = renegade_named(state, one_argument("shoot r1", words))
    facing = aim_shot(state, assassin, target)
    return lambda play: _strike(play, assassin, target, "shoot", facing)


def plan_fight(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    target = renegade_named(state, one_argument("fight r1", words))
    facing = aim_fight(state, assassin, target)

    def fight(play: Play) -> None:
        _strike(play, assassin, target, "fight", facing)
        if assassin.kind.traits.runs_after_fighting:
            _gain_steps(play, assassin, "hit-and-run")

    return fight


def plan_heal(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    no_argument("heal", words)
    check_action(assassin, "heal")
    if not assassin.wounds:
        raise illegal(f"{assassin.name} has no wound to heal.")

    def heal(play: Play) -> None:
        take_action(assassin, "heal")
        assassin.steps = 0
        (face,) = play.roll_for(HEALS_ON)
        healed = face >= HEALS_ON
        assassin.wounds -= healed
        play.note("heal", id=assassin.id, dice=[face], healed=healed, wounds=assassin.wounds)

    return heal


def plan_face(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    facing = direction_named(one_argument("face n", words))

    def face(play: Play) -> None:
        assassin.facing = facing
        play.note("face", id=assassin.id, facing=COMPASS[facing])

    return face


def plan_end(state: State, assassin: Assassin, words: Sequence[str]) -> Deed:
    no_argument("end", words)

    def end(play: Play) -> None:
        assassin.activation, assassin.actions, assassin.steps = DONE, 0, 0
        play.note("end", id=assassin.id)

    return end


PLANS: dict[str, Callable[[State, Assassin, Sequence[str]], Deed]] = {
    "move": plan_move,
    "sprint": plan_sprint,
    "shoot": plan_shoot,
    "fight": plan_fight,
    "heal": plan_heal,
    "face": plan_face,
    "end": plan_end,
}


def aim_shot(state: State, assassin: Assassin, target: Figure) -> int:
    """The way that the assassin faces to shoot the target, or `Refused`."""
    check_action(assassin, "shoot")
    check_unengaged(state, assassin)
    return facing_towards(state, assassin, target, range_of(assassin))


def aim_fight(state: State, assassin: Assassin, target: Figure) -> int:
    """The way that the assassin faces to fight the target, or `Refused`."""
    check_action(assassin, "fight")
    if (facing := state.fortress.space.direction(assassin.at, target.at)) is None:
        raise illegal(f"{target.name} is not adjacent to {assassin.name}.")
    return facing


def facing_towards(state: State, assassin: Assassin, target: Figure, reach: int) -> int:
    for facing in (assassin.facing, 0, 1, 2, 3):
        if in_sight(state, assassin.at, facing, target.at):
            if (distance := state.fortress.space.span(assassin.at, target.at)) > reach:
                raise illegal(f"{target.name} is {distance} squares away; the range is {reach}.")
            return facing
    raise illegal(f"{assassin.name} cannot see {target.name} from here.")


def no_argument(command: str, words: Sequence[str]) -> None:
    if words:
        raise illegal(f"Write just '{command}', with nothing after it.")


def one_argument(example: str, words: Sequence[str]) -> str:
    if len(words) != 1:
        raise illegal(f"That command takes one more word, as in '{example}'.")
    return words[0]


def renegade_named(state: State, word: str) -> Figure:
    if not (renegade := state.renegades.get(id_of(word, state.renegades))):
        raise illegal(f"There is no renegade {quoted(word)} in play.")
    return renegade


def direction_named(word: str) -> int:
    try:
        return parse_direction(word)
    except ValueError as mistake:
        raise illegal(str(mistake)) from None


def check_action(assassin: Assassin, action: str) -> None:
    if why := action_barred(assassin, action):
        raise illegal(why)


def check_unengaged(state: State, assassin: Assassin) -> None:
    if engaged := renegades_on(state, state.fortress.space.around(1 << assassin.at)):
        raise illegal(f"{assassin.name} cannot shoot while {engaged[0].name} is adjacent.")


def _strike(play: Play, assassin: Assassin, target: Figure, how: str, facing: int) -> None:
    take_action(assassin, how)
    assassin.steps, assassin.facing = 0, facing
    attack(play, assassin, target, blow_of(assassin, how))


def _gain_steps(play: Play, assassin: Assassin, cause: str) -> None:
    face = play.roll_for_later()
    assassin.steps += face
    play.note("steps", id=assassin.id, dice=[face], cause=cause)
