"""A player's command from line to events."""

from msgspec.structs import replace

from quietus_core.dice import Dice
from quietus_core.game import Event, Role
from quietus_core.thebes import commands, engine
from quietus_core.thebes.play import Play
from quietus_core.thebes.state import State
from quietus_core.thebes.views.guide import lesson_due
from quietus_core.thebes.views.narration import narrate


def apply(state: State, role: Role, line: str, dice: Dice) -> tuple[State, list[Event]]:
    command = commands.read(state, role, line)
    play = Play(state, dice)
    play.state.decisions += 1
    if state.guided and (lesson := lesson_due(state)):
        play.state.houses[state.stack[-1].who].learned += (lesson.name,)
    engine.answer(play, command)
    engine.run_on(play)
    events = narrate(play.state, play.notes or [])
    passed_on = any(step.who != state.stack[-1].who for step in play.state.stack[-1:])
    if passed_on and not any(event.irreversible for event in events):
        # An undo would take the decision, and its timer, back from whoever has it now.
        events[-1] = replace(events[-1], irreversible=True)
    return play.state, events
