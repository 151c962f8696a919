"""Why a bot would give a command."""

from quietus_core.thebes.bots.appraisal import PARTS, Appraiser
from quietus_core.thebes.bots.search import Line
from quietus_core.thebes.rules.turn import END
from quietus_core.thebes.state import State
from quietus_core.thebes.views.choices import label
from quietus_core.thebes.views.previews import preview

_AIMS = {
    "vp": "to score now",
    "goods": "to gather goods and contracts",
    "citizens": "to strengthen your citizens, for stronger actions and for the council",
    "gates": "to strengthen your defence of the gates",
    "lasting": "to invest in what pays later: the estate, the altars, heroes and the council",
}
_MOST_AHEAD = 2


def reason(state: State, line: Line) -> str:
    """For the first command of a line that starts in this position."""
    command, who = line.commands[0], state.stack[-1].who
    if command == END:
        return "Nothing else is worth doing this turn."
    if command == ("skip",):
        return "None of the answers is worth what it takes."
    appraiser = Appraiser(state, who)
    gains = zip(PARTS, appraiser.parts(state), appraiser.parts(line.state), strict=True)
    gain, aim = max((after - before, _AIMS[part]) for part, before, after in gains if part in _AIMS)
    sentences = [preview(state, command)["summary"]]
    if gain > 0:
        sentences.append(f"The plan is mainly {aim}.")
    ahead = []
    for before, later in list(zip(line.before, line.commands, strict=True))[1 : 1 + _MOST_AHEAD]:
        # What follows a draw was planned with a card that is only imagined.
        if later == END or not {*before.display, *before.houses[who].hand} <= appraiser.seen:
            break
        text = label(before, later)
        ahead.append(text[0].lower() + text[1:])
    if ahead:
        sentences.append(f"Next: {'; '.join(ahead)}.")
    return " ".join(filter(None, sentences)) or "It is the best of the answers."
