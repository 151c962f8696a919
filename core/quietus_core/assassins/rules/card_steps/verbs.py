"""What each kind of step does. No rule knows a card or a tactic by its name."""

from collections.abc import Callable, Sequence

from quietus_core.assassins.board.cards import Step
from quietus_core.assassins.rules.alert import raise_alert
from quietus_core.assassins.rules.card_steps.picking import Source, in_play, picked
from quietus_core.assassins.rules.chaos_phase.hunt import close_in, send_hunter
from quietus_core.assassins.rules.chaos_phase.patrol import walk_patrol
from quietus_core.assassins.rules.chaos_phase.ritual import move_familiar
from quietus_core.assassins.rules.combat import Blow, attack, kill, stun
from quietus_core.assassins.rules.effects import GIFTS, effect_key
from quietus_core.assassins.rules.entering import enter
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.state import (
    ALERT,
    DEAD,
    DONE,
    PATROL,
    STUNNED,
    Assassin,
    Chaos,
    Figure,
)

MOST_ACTIONS = 6
MOST_IN_HAND = 18
"""No step raises an assassin's actions, or its steps in hand, past these."""


def run_steps(play: Play, steps: Sequence[Step], source: Source) -> None:
    """Each step picks all its figures before it rolls. A tactic ends if its user dies."""
    for place, step in enumerate(steps):
        if step.do in _ON_THE_PHASE:
            _ON_THE_PHASE[step.do](play, step, _chaos(play))
            continue
        figures = picked(play, step, source)
        if step.do == "choose":
            source.target = figures[0] if figures else None
            continue
        for figure in figures:
            if not in_play(play.state, figure):
                continue
            if step.do in GIFTS:
                _offer(play, figure, effect_key(source.name, place), source)
            else:
                _ON_A_FIGURE[step.do](play, step, source, figure)
        if source.user and source.user.activation == DEAD:
            return


def blow_of_step(name: str, step: Step) -> Blow:
    return Blow(name, step.dice, step.modifier, step.wounds)


def give(play: Play, figure: Figure, name: str, *, told: bool = True) -> None:
    """Put an effect in force. One that lasts is never had twice."""
    effect = play.state.fortress.effects[name]
    if effect.lasts:
        if name in figure.effects:
            return
        figure.effects += (name,)
    elif isinstance(figure, Assassin) and figure.activation != DONE:
        figure.actions = max(_raised(figure.actions, effect.actions, MOST_ACTIONS), 0)
        figure.steps = _raised(figure.steps, effect.steps, MOST_IN_HAND)
    else:
        return
    if told:
        play.note("effect", id=figure.id, effect=name)


def _raised(number: int, by: int, most: int) -> int:
    return min(number + by, max(number, most))


def _offer(play: Play, figure: Figure, name: str, source: Source) -> None:
    if source.user or not isinstance(figure, Assassin):
        give(play, figure, name, told=figure is not source.user)
    elif (figure.id, name) not in (chaos := _chaos(play)).gifts:
        chaos.gifts += ((figure.id, name),)


def _chaos(play: Play) -> Chaos:
    """Only a card has the steps that need this."""
    assert play.state.chaos is not None
    return play.state.chaos


def _alert(play: Play, step: Step, source: Source, figure: Figure) -> None:
    raise_alert(play, figure, source.name, source.target or source.user)


def _calm(play: Play, step: Step, source: Source, figure: Figure) -> None:
    if figure.status == ALERT:
        figure.status, figure.ready = PATROL, False
        play.note("calm", id=figure.id)


def _stun(play: Play, step: Step, source: Source, figure: Figure) -> None:
    stun(play, figure)
    if isinstance(figure, Assassin) and figure.status == STUNNED:
        figure.activation, figure.actions, figure.steps = DONE, 0, 0


def _attack(play: Play, step: Step, source: Source, figure: Figure) -> None:
    attack(play, source.user, figure, blow_of_step(source.name, step))


def _kill(play: Play, step: Step, source: Source, figure: Figure) -> None:
    play.imperil(figure, None)
    kill(play, figure, source.name, None if figure is source.user else source.user)


def _heal(play: Play, step: Step, source: Source, figure: Figure) -> None:
    for _ in range(min(step.count, figure.wounds)):
        figure.wounds -= 1
        play.note("heal", id=figure.id, healed=True, wounds=figure.wounds)


def _move(play: Play, step: Step, source: Source, figure: Figure) -> None:
    if figure.status == ALERT:
        close_in(play, figure, step.amount or 0)
    elif figure.status == PATROL and not figure.kind.traits.stands_still:
        walk_patrol(play, Chaos(pace=step.amount or 0), figure)


def _hunt(play: Play, step: Step, source: Source, figure: Figure) -> None:
    if figure.status == ALERT:
        send_hunter(play, _chaos(play), figure)


def _enter(play: Play, step: Step, chaos: Chaos) -> None:
    for _ in range(step.count):
        enter(play, step.kind, step.status or PATROL)


def _hurry(play: Play, step: Step, chaos: Chaos) -> None:
    chaos.pace = max(chaos.pace, step.count)


def _halt(play: Play, step: Step, chaos: Chaos) -> None:
    chaos.distracted = True


def _ritual(play: Play, step: Step, chaos: Chaos) -> None:
    for _ in range(step.count):
        move_familiar(play)


def _draw(play: Play, step: Step, chaos: Chaos) -> None:
    chaos.called_for += step.count


_ON_A_FIGURE: dict[str, Callable[[Play, Step, Source, Figure], None]] = {
    "alert": _alert,
    "calm": _calm,
    "stun": _stun,
    "attack": _attack,
    "kill": _kill,
    "heal": _heal,
    "move": _move,
    "hunt": _hunt,
}
_ON_THE_PHASE: dict[str, Callable[[Play, Step, Chaos], None]] = {
    "enter": _enter,
    "hurry": _hurry,
    "halt": _halt,
    "ritual": _ritual,
    "draw": _draw,
}
