"""The commands on offer. Each is put through the checks that `perform` would apply."""

from collections.abc import Iterator

from quietus_core.assassins.board.notation import COMPASS, COMPASS_WORDS
from quietus_core.assassins.board.space import squares_in
from quietus_core.assassins.forecast.exposure import Scout
from quietus_core.assassins.forecast.forecaster import Forecaster, MoveForecaster
from quietus_core.assassins.forecast.odds import chance_of, odds_of, stun_chance
from quietus_core.assassins.forecast.onlookers import Onlookers
from quietus_core.assassins.rules.alert import witnesses
from quietus_core.assassins.rules.assassin_phase.actions import (
    HEALS_ON,
    PLANS,
    aim_fight,
    aim_shot,
    direction_named,
)
from quietus_core.assassins.rules.assassin_phase.activation import action_barred, check_turn
from quietus_core.assassins.rules.assassin_phase.routes import best_routes, in_reach, plan_route
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS, tactic_of, usable_tactic
from quietus_core.assassins.rules.card_steps.verbs import blow_of_step
from quietus_core.assassins.rules.combat import blow_of, range_of
from quietus_core.assassins.rules.sight import renegades_on
from quietus_core.assassins.state import Assassin, Chaos, Figure, State
from quietus_core.game import Choice, Refused, View

_SIMPLE = (
    Choice("sprint", "Sprint", {"kind": "sprint"}),
    Choice("heal", "Heal", {"kind": "heal", "chance": round(chance_of(HEALS_ON), 4)}),
    Choice("end", "End activation", {"kind": "end"}),
)
_TURNS = [
    Choice(f"face {way}", f"Face {word}", {"kind": "face", "facing": way})
    for way, word in zip(COMPASS, COMPASS_WORDS, strict=True)
]
_AIMS = (("fight", aim_fight), ("shoot", aim_shot))


def choices_for(state: State, role: str, *, brief: bool = False) -> list[Choice]:
    """Every command on offer, with its forecast. If `brief`, unless that would take trials."""
    offered, walker = _standing_choices(state, role)
    if not offered:
        return []
    moves, onlookers = [], Onlookers(state)
    if walker:
        scout = Scout(state, walker, onlookers)
        offered += [_turn(scout, facing) for facing in range(4) if facing != walker.facing]
        if routes := best_routes(state, walker, scout.exposed):
            moves = MoveForecaster(scout, brief=brief).choices(routes.values())
    standing = Forecaster(state, state.assassins[role], onlookers, brief=brief)
    return [*map(standing.told, offered), *moves]


def brief_choices(state: State, role: str) -> list[Choice]:
    return choices_for(state, role, brief=True)


def choice_of(state: State, role: str, command: str) -> Choice:
    """The choice for one legal command in lower case, which may spell out a route."""
    assassin, (verb, _, squares) = state.assassins[role], command.partition(" ")
    onlookers = Onlookers(state)
    if verb == "move":
        route = plan_route(state, assassin, squares.split())
        return MoveForecaster(Scout(state, assassin, onlookers)).choices([route], squares)[0]
    if verb == "face":
        choice = _turn(Scout(state, assassin, onlookers), direction_named(squares))
    else:
        choice = next(each for each in _standing_choices(state, role)[0] if each.command == command)
    return Forecaster(state, assassin, onlookers).told(choice)


def commands_for(state: State, role: str) -> list[str]:
    """The commands of the role's choices, in the same order, without the cost of their routes."""
    offered, assassin = _standing_choices(state, role)
    commands = [choice.command for choice in offered]
    if assassin:
        names = state.fortress.space.names
        commands += (f"face {COMPASS[way]}" for way in range(4) if way != assassin.facing)
        commands += (f"move {names[square]}" for square in squares_in(in_reach(state, assassin)))
    return commands


def _standing_choices(state: State, role: str) -> tuple[list[Choice], Assassin | None]:
    """All choices but turning and walking, and the assassin if it may do those too."""
    if state.ending or not (assassin := state.assassins.get(role)):
        return [], None
    if state.chaos:
        return list(_orders(state, state.chaos)), None
    tactics: list[Choice] = []
    for slot in SLOTS:
        tactics += _tactics(state, assassin, slot)
    try:
        check_turn(state, assassin)
    except Refused:
        return tactics, None
    return [*_attacks(state, assassin), *tactics, *_simple(state, assassin)], assassin


def _orders(state: State, chaos: Chaos) -> Iterator[Choice]:
    for name in chaos.left:
        label = f"{state.renegades[name].name} next"
        yield Choice(f"next {name}", label, {"kind": "next", "target": name})
    yield Choice("auto", "Table order for the rest of the phase", {"kind": "auto"})


def _simple(state: State, assassin: Assassin) -> Iterator[Choice]:
    for choice in _SIMPLE:
        try:
            PLANS[choice.command](state, assassin, ())
        except Refused:
            continue
        yield choice


def _turn(scout: Scout, facing: int) -> Choice:
    choice = _TURNS[facing]
    if (site := scout.reveals(scout.assassin.at, facing)) is None:
        return choice
    return Choice(choice.command, choice.label, {**choice.data, "reveals": site})


def _in_line(state: State, assassin: Assassin, reach: int) -> list[Figure]:
    """The renegades worth aiming at: those within reach in a lane of any facing."""
    space, at, lanes = state.fortress.space, assassin.at, 0
    for pose in range(at * 4, at * 4 + 4):
        lanes |= space.cones[pose].squares
    return [each for each in renegades_on(state, lanes) if space.span(at, each.at) <= reach]


def _attacks(state: State, assassin: Assassin) -> Iterator[Choice]:
    aims = [(how, aim) for how, aim in _AIMS if not action_barred(assassin, how)]
    for target in _in_line(state, assassin, max(range_of(assassin), 1)) if aims else ():
        for how, aim in aims:
            try:
                facing = aim(state, assassin, target)
            except Refused:
                continue
            data = {
                "kind": how,
                "target": target.id,
                "facing": COMPASS[facing],
                "odds": odds_of(blow_of(assassin, how), target),
                "witnesses": [witness.id for witness in witnesses(state, target)],
            }
            yield Choice(f"{how} {target.id}", f"{how.title()} {target.name}", data)


def _tactics(state: State, assassin: Assassin, slot: str) -> Iterator[Choice]:
    try:
        name = usable_tactic(assassin, slot)
    except Refused:
        return
    tactic = tactic_of(state, name)
    title = tactic.title
    labels = {"": title}
    if tactic.argument == "target":
        near = _in_line(state, assassin, tactic.range)
        labels = {each.id: f"{title} at {each.name}" for each in near}
    elif tactic.argument == "direction":
        cones, pose = state.fortress.space.cones, assassin.at * 4
        labels = {
            COMPASS[way]: f"{title} {COMPASS_WORDS[way]}"
            for way in range(4)
            if not tactic.needs_sight or cones[pose + way].squares & state.occupied
        }
    for word, label in labels.items():
        try:
            aim = tactic.aim(state, assassin, word)
        except Refused:
            continue
        data: View = {"kind": slot, "tactic": name, "targets": [t.id for t in aim.targets]}
        if word:
            data["target" if tactic.argument == "target" else "facing"] = word
        for step, figures in aim.picks:
            if step.do == "attack":
                odds = {each.id: odds_of(blow_of_step(name, step), each) for each in figures}
                data["odds"] = odds | data.get("odds", {})
            elif step.do == "stun":
                stuns = {each.id: stun_chance(each) for each in figures}
                data["stuns"] = stuns | data.get("stuns", {})
        yield Choice(f"{slot} {word}".rstrip(), label, data)
