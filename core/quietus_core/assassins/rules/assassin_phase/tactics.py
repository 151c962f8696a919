"""Tactics. Each is a way of aiming, and what then befalls its targets and its user."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from quietus_core.assassins.board.notation import COMPASS, COMPASS_WORDS
from quietus_core.assassins.rules.assassin_phase.actions import (
    direction_named,
    facing_towards,
    no_argument,
    one_argument,
    renegade_named,
)
from quietus_core.assassins.rules.assassin_phase.activation import check_awake
from quietus_core.assassins.rules.combat import Blow, attack, kill, stun
from quietus_core.assassins.rules.play import Deed, Play, illegal
from quietus_core.assassins.rules.sight import renegades_on, squares_seen
from quietus_core.assassins.state import DONE, RANGE, Assassin, Figure, State, id_of

SLOTS = ("primaris", "omegon")
BLAST = 2


class Aim(NamedTuple):
    facing: int
    targets: Sequence[Figure] = ()


def at_nobody(state: State, user: Assassin, word: str) -> Aim:
    return Aim(user.facing)


def before_ending(state: State, user: Assassin, word: str) -> Aim:
    if user.activation == DONE:
        raise illegal(f"That tactic must be used before {user.name}'s activation has ended.")
    return Aim(user.facing)


def at_a_group(state: State, user: Assassin, word: str) -> Aim:
    target = renegade_named(state, word)
    facing = facing_towards(state, user, target, RANGE)
    return Aim(facing, renegades_on(state, state.within(target.at, 1)))


def at_renegades_nearby(state: State, user: Assassin, word: str) -> Aim:
    return Aim(user.facing, renegades_on(state, state.within(user.at, BLAST)))


def at_everyone_nearby(state: State, user: Assassin, word: str) -> Aim:
    near = state.within(user.at, BLAST) ^ 1 << user.at
    return Aim(user.facing, [figure for figure in state.figures() if near >> figure.at & 1])


def at_all_in_sight(state: State, user: Assassin, word: str) -> Aim:
    facing = direction_named(word)
    seen = squares_seen(state, user.at, facing) & state.within(user.at, RANGE)
    if not (targets := renegades_on(state, seen)):
        way = COMPASS_WORDS[facing]
        raise illegal(f"{user.name} sees no renegade within {RANGE} squares to the {way}.")
    return Aim(facing, targets)


class Tactic(Struct, frozen=True):
    """`aim` picks the targets or refuses, and `grants` names an effect for the user."""

    aim: Callable[[State, Assassin, str], Aim] = at_nobody
    argument: Literal["none", "target", "direction"] = "none"
    stuns: bool = False
    blow: Blow | None = None
    grants: str = ""
    extra_actions: int = 0
    fatal: bool = False


TACTICS = {
    "blind-grenade": Tactic(at_a_group, "target", stuns=True),
    "turbo-penetrator": Tactic(grants="turbo-penetrator"),
    "polymorphine": Tactic(grants="polymorphine"),
    "poisoned-blades": Tactic(grants="poisoned-blades"),
    "frenzon": Tactic(before_ending, extra_actions=1),
    "bio-meltdown": Tactic(at_everyone_nearby, blow=Blow("bio-meltdown", 3, wounds=2), fatal=True),
    "soul-horror": Tactic(at_renegades_nearby, stuns=True),
    "animus-blast": Tactic(at_all_in_sight, "direction", blow=Blow("animus-blast", 2, modifier=1)),
}


def usable_tactic(user: Assassin, slot: str) -> str:
    """The name of the tactic in that slot, or `Refused` if it cannot be used now."""
    check_awake(user)
    name: str = getattr(user.kind.profile, slot)
    if not name or not getattr(user, slot):
        raise illegal(f"{user.name} has no use of the {slot.title()} tactic left.")
    if user.tactic_used:
        raise illegal(f"{user.name} has already used a tactic this round.")
    return name


def plan_tactic(state: State, user: Assassin, slot: str, words: Sequence[str]) -> Deed:
    name = usable_tactic(user, slot)
    tactic, word = TACTICS[name], ""
    if tactic.argument == "none":
        no_argument(slot, words)
    else:
        word = one_argument(f"{slot} {'r1' if tactic.argument == 'target' else 'n'}", words)
    aim = tactic.aim(state, user, word)

    def use(play: Play) -> None:
        setattr(user, slot, getattr(user, slot) - 1)
        user.tactic_used, user.facing = True, aim.facing
        user.stats.tactics += 1
        named = {"target": id_of(word, state.renegades)} if tactic.argument == "target" else {}
        play.note("tactic", id=user.id, tactic=name, facing=COMPASS[aim.facing], **named)
        user.actions += tactic.extra_actions
        if tactic.grants:
            user.effects += (tactic.grants,)
        for target in aim.targets:
            if tactic.stuns:
                stun(play, target)
            if tactic.blow:
                attack(play, user, target, tactic.blow)
        if tactic.fatal:
            kill(play, user, name)

    return use
