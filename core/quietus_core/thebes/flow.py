"""A player's command from line to events, and the game's ending."""

from msgspec.structs import replace

from quietus_core.dice import Dice
from quietus_core.game import Event, Outcome, Role
from quietus_core.thebes import commands, engine
from quietus_core.thebes.display.guide import lesson_due
from quietus_core.thebes.display.narration import house_name, narrate
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.scoring import ranking, total
from quietus_core.thebes.state import State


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


def outcome(state: State) -> Outcome | None:
    if state.stack:
        return None
    totals = {who: total(state, who) for who in ranking(state)}
    (winner, most), (second, next_most), *_ = totals.items()
    margin = f"to {house_name(state, second)}'s {next_most}"
    margin = margin if most > next_most else f"on the tie-break with {house_name(state, second)}"
    roles = {who: state.houses[who].role for who in totals}
    data: dict[str, object] = {"ranking": list(roles.values())}
    if state.antigone in totals:
        data["antigone"] = totals.pop(state.antigone)
    return Outcome(
        roles[winner],
        f"{house_name(state, winner)} wins with {most} VP, {margin}.",
        data,
        {roles[who]: vp for who, vp in totals.items()},
    )
