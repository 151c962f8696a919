"""The commands on offer. Each is put through the checks that `perform` would apply."""

from collections.abc import Iterator

from quietus_core.assassins.board.notation import COMPASS, COMPASS_WORDS
from quietus_core.assassins.board.space import squares_in
from quietus_core.assassins.forecast.exposure import Scout
from quietus_core.assassins.forecast.forecaster import Forecaster, MoveForecaster
from quietus_core.assassins.forecast.odds import chance_of, odds_of, stun_chance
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
from quietus_core.assassins.rules.combat import blow_of
from quietus_core.assassins.rules.sight import renegades_on
from quietus_core.assassins.state import Assassin, Chaos, Figure, State
from quietus_core.game import Choice, Refused, View

_SIMPLE: dict[str, tuple[str, View]] = {
    "sprint": ("Sprint", {}),
    "heal": ("Heal", {"chance": round(chance_of(HEALS_ON), 4)}),
    "end": ("End activation", {}),
}
_AIMS = (("fight", aim_fight), ("shoot", aim_shot))


def choices_for(state: State, role: str, *, brief: bool = False) -> list[Choice]:
    """Every command on offer, with its forecast. If `brief`, unless that would take trials."""
    offered, walker = _standing_choices(state, role)
    if not offered:
        return []
    moves, standing = [], Forecaster(state, state.assassins[role], brief=brief)
    if walker:
        scout = Scout(state, walker)
        offered += _turns(scout, walker)
        if routes := best_routes(state, walker, scout.exposed):
            forecaster = MoveForecaster(state, walker, scout, brief=brief)
            moves = forecaster.choices([routes[square] for square in sorted(routes)])
    return [standing.told(choice) for choice in offered] + moves


def brief_choices(state: State, role: str) -> list[Choice]:
    return choices_for(state, role, brief=True)


def choice_of(state: State, role: str, command: str) -> Choice:
    """The choice for one legal command in lower case, which may spell out a route."""
    assassin, (verb, _, squares) = state.assassins[role], command.partition(" ")
    if verb == "move":
        route = plan_route(state, assassin, squares.split())
        return MoveForecaster(state, assassin, Scout(state, assassin)).choices([route], squares)[0]
    if verb == "face":
        choice = _turn(Scout(state, assassin), assassin, direction_named(squares))
    else:
        choice = next(each for each in _standing_choices(state, role)[0] if each.command == command)
    return Forecaster(state, assassin).told(choice)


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
    tactics = [choice for slot in SLOTS for choice in _tactics(state, assassin, slot)]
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
    for command, (label, data) in _SIMPLE.items():
        try:
            PLANS[command](state, assassin, ())
        except Refused:
            continue
        yield Choice(command, label, {"kind": command, **data})


def _turns(scout: Scout, assassin: Assassin) -> list[Choice]:
    return [_turn(scout, assassin, facing) for facing in range(4) if facing != assassin.facing]


def _turn(scout: Scout, assassin: Assassin, facing: int) -> Choice:
    data: View = {"kind": "face", "facing": COMPASS[facing]}
    if (site := scout.reveals(assassin.at, facing)) is not None:
        data["reveals"] = site
    return Choice(f"face {COMPASS[facing]}", f"Face {COMPASS_WORDS[facing]}", data)


def _in_line(state: State, assassin: Assassin) -> list[Figure]:
    """The renegades worth aiming at: those in a lane of any facing."""
    cones, lanes = state.fortress.space.cones, 0
    for facing in range(4):
        lanes |= cones[assassin.at * 4 + facing].squares
    return renegades_on(state, lanes)


def _attacks(state: State, assassin: Assassin) -> Iterator[Choice]:
    aims = [(how, aim) for how, aim in _AIMS if not action_barred(assassin, how)]
    for target in _in_line(state, assassin) if aims else ():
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
        labels = {each.id: f"{title} at {each.name}" for each in _in_line(state, assassin)}
    elif tactic.argument == "direction":
        labels = {way: f"{title} {word}" for way, word in zip(COMPASS, COMPASS_WORDS, strict=True)}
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
