"""Runs the stack of procedures until somebody must decide."""

from quietus_core.champions.abilities import resolution
from quietus_core.champions.rules import (
    activation,
    damage,
    entering,
    phases,
    playing,
    reveal,
    setup,
    threat,
    windows,
)
from quietus_core.champions.rules.play import PROCEDURES, Play

PARTS = (setup, phases, playing, resolution, activation, reveal, entering, damage, threat, windows)
"""The modules that define procedures."""

_MOST_STEPS = 5_000
_DEEPEST = 200
_PHASE_DEPTH = 2


def run(play: Play, down_to: int = 0) -> None:
    """Run on, but no further than the end of the procedures above the depth `down_to`."""
    position, stack, calls, steps = play.position, play.position.stack, play.calls, 0
    watching = play.content.watching
    while not position.ending:
        while calls:
            stack.append(calls.pop())
        if position.question or len(stack) <= down_to:
            return
        if position.unsettled:
            position.unsettled = False
            entering.settle(play)
            continue
        steps += 1
        if position.halted:
            if len(stack) <= _PHASE_DEPTH:
                position.halted, steps = False, 0
        elif steps > _MOST_STEPS or len(stack) > _DEEPEST:
            _halt(play)
        step(play)
        if watching and not position.question:
            position.unsettled = True
    stack.clear()
    position.question = None


def step(play: Play) -> None:
    frame = play.position.stack[-1]
    steps = PROCEDURES[frame["do"]]
    at = frame["at"] if "at" in frame else next(iter(steps))
    if not at:
        play.position.stack.pop()
        return
    take, frame["at"] = steps[at]
    take(play, frame)
    if play.repeating:
        frame["at"], play.repeating = at, False


def _halt(play: Play) -> None:
    """While halted, no ability resolves and nothing surges, so the rules' own steps run out."""
    play.position.halted = True
    recent = [frame["source"] for frame in play.position.stack[-40:] if "source" in frame]
    cards = list(dict.fromkeys(recent))[:4]
    which = " ({cards})" if cards else ""
    play.tell(
        "loop", f"Cards keep setting each other off{which}, so the chain is stopped.", cards=cards
    )
