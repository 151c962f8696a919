"""Attacks, wounds, stuns and deaths."""

from typing import Any

from msgspec import Struct

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.rules.alert import alert_around, hear_attack, raise_alert, witnesses
from quietus_core.assassins.rules.effects import Effect
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.temple import abandon_sanctum
from quietus_core.assassins.state import DEAD, DRASK, STUNNED, Assassin, Figure


class Blow(Struct, frozen=True, gc=False):
    """An attack before it is rolled. `how` is `shoot`, `fight`, or a tactic's or card's name."""

    how: str
    dice: int
    modifier: int = 0
    wounds: int = 1
    reroll: bool = False

    def modifier_against(self, target: Figure) -> int:
        return 0 if target.kind.traits.cancels_modifiers else self.modifier


def blow_of(figure: Figure, how: str) -> Blow:
    """A figure's Shoot or Fight, with all that improves it now."""
    weapon = figure.kind.profile.shoot if how == "shoot" else figure.kind.profile.fight
    blow = Blow(how, weapon.dice, weapon.modifier)
    for effect in effects_on(figure, how):
        blow = Blow(
            how,
            max(max(blow.dice, effect.dice) + effect.extra_dice, 1),
            blow.modifier + effect.bonus,
            max(blow.wounds, effect.wounds),
            blow.reroll or effect.rerolls_a_miss,
        )
    return blow


def range_of(figure: Figure) -> int:
    """How far a figure can shoot now."""
    reach = figure.kind.profile.shoot.range
    if figure.effects:
        reach = max(reach + sum(effect.range for effect in effects_on(figure, "shoot")), 0)
    return reach


def effects_on(figure: Figure, how: str) -> list[Effect]:
    kind, effects = figure.kind, []
    if figure.effects:
        effects = [effect for name in figure.effects if (effect := kind.effects[name]).on == how]
    still = kind.traits.while_still
    if still and still.on == how and isinstance(figure, Assassin) and not figure.moved:
        effects.append(still)
    return effects


def attack(
    play: Play, attacker: Figure | None, target: Figure, blow: Blow, *, reaction: bool = False
) -> None:
    told: dict[str, Any] = {"target": target.id, "how": blow.how}
    if attacker:
        told.update(id=attacker.id, facing=COMPASS[attacker.facing])
    if reaction:
        told["reaction"] = True
    play.imperil(target, blow)
    hit = first_hit = _roll_to_hit(play, target, blow, told)
    if not hit and blow.reroll:
        hit = _roll_to_hit(play, target, blow, {**told, "reroll": True})
    if isinstance(attacker, Assassin):
        attacker.stats.attacks += 1
        attacker.stats.hits += hit
    if attacker:
        if attacker.effects:
            _spend_effects(play, attacker, blow.how, missed=not first_hit)
        if reaction:
            alert_around(play, attacker, "reaction")
        hear_attack(play, attacker, target)
    if hit and not _shrugs(play, target):
        _wound(play, target, blow, attacker)
    if target.id in play.state.renegades:
        raise_alert(play, target, "attacked", attacker)


def stun(play: Play, figure: Figure) -> None:
    if figure.status == STUNNED:
        return
    holds, rolled = True, {}
    if needs := figure.kind.traits.stunned_on:
        (face,) = play.roll_for(needs)
        holds, rolled = face >= needs, {"dice": [face]}
    if holds:
        figure.status, figure.ready = STUNNED, False
    play.note("stun", id=figure.id, stunned=holds, **rolled)


def kill(play: Play, victim: Figure, cause: str, killer: Figure | None = None) -> None:
    play.note("death", id=victim.id, cause=cause, **({"by": killer.id} if killer else {}))
    if isinstance(victim, Assassin):
        _lose_assassin(play, victim)
        return
    if isinstance(killer, Assassin):
        killer.stats.kills += 1
    onlookers = witnesses(play.state, victim)
    play.state.remove(victim)
    if victim.id == DRASK:
        play.finish("drask")
    for witness in onlookers:
        raise_alert(play, witness, "witness", victim)


def _roll_to_hit(play: Play, target: Figure, blow: Blow, told: dict[str, Any]) -> bool:
    modifier, resilience = blow.modifier_against(target), target.kind.profile.resilience
    faces = play.roll_for(resilience - modifier, blow.dice)
    hit = max(faces) + modifier >= resilience
    play.note("attack", **told, dice=faces, modifier=modifier, resilience=resilience, hit=hit)
    return hit


def _spend_effects(play: Play, figure: Figure, how: str, *, missed: bool) -> None:
    if isinstance(figure, Assassin) and figure.ignored:
        play.note("unmask", id=figure.id)
    figure.effects = tuple(
        name for name in figure.effects if not _is_spent(figure.kind.effects[name], how, missed)
    )


def _is_spent(effect: Effect, how: str, missed: bool) -> bool:
    return effect.disguise or (effect.on == how and (missed or not effect.rerolls_a_miss))


def _shrugs(play: Play, target: Figure) -> bool:
    if not (needs := target.kind.traits.shrugs_on):
        return False
    (face,) = play.roll_for(needs)
    play.note("shrug", id=target.id, dice=[face], saved=face >= needs)
    return face >= needs


def _wound(play: Play, target: Figure, blow: Blow, attacker: Figure | None) -> None:
    stamina = target.kind.profile.stamina
    dealt = min(blow.wounds, stamina - target.wounds)
    target.wounds += dealt
    if isinstance(target, Assassin):
        target.stats.wounds += dealt
    if target.wounds < stamina:
        play.note("wound", id=target.id, wounds=target.wounds)
    else:
        kill(play, target, blow.how, attacker)


def _lose_assassin(play: Play, assassin: Assassin) -> None:
    state = play.state
    del state.assassins[assassin.id]
    state.occupied ^= 1 << assassin.at
    state.fallen = {**state.fallen, assassin.id: assassin}
    assassin.activation, assassin.actions, assassin.steps, assassin.effects = DEAD, 0, 0, ()
    if not state.assassins:
        play.finish("wiped_out")
    abandon_sanctum(play)
