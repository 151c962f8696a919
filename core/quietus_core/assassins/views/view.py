"""What everyone sees of a game: its view, and at last its outcome."""

from collections.abc import Sequence

from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM
from quietus_core.assassins.rules.assassin_phase.activation import active_assassin
from quietus_core.assassins.rules.play import result_of
from quietus_core.assassins.rules.rooms import pad_of
from quietus_core.assassins.saving import dump
from quietus_core.assassins.state import DRASK, State, Tally
from quietus_core.assassins.views.content import content_view
from quietus_core.assassins.views.guide import guide_view
from quietus_core.assassins.views.narration import ENDINGS
from quietus_core.assassins.views.score import score_of
from quietus_core.assassins.views.watched import watched_in
from quietus_core.game import Outcome, View

_AFTER_TUTORIAL = {
    "label": "Play a real mission: The Hollow Basilica, on Easy",
    "options": {"mission": "standard", "difficulty": "easy"},
}


def view_of(state: State) -> View:
    view = dict(state.dumped) if state.dumped else dump(state)
    view["content"] = content_view(state.fortress)
    view["phase"] = _phase(state)
    view["objective"] = _objective(state)
    view["score"] = score_of(state)
    view["sight_key"] = watched_in(state, view).key
    if not state.ending and (active := active_assassin(state)):
        view["active"] = active.id
    if state.fortress.mission.guide and (guide := guide_view(state)):
        view["guide"] = guide
    return view


def outcome_of(state: State) -> Outcome | None:
    if not state.ending:
        return None
    tallies = [assassin.stats for assassin in (state.assassins | state.fallen).values()]
    totals = {key: sum(getattr(each, key) for each in tallies) for key in Tally.__struct_fields__}
    score = score_of(state)
    data = {
        "ending": state.ending,
        "round": state.round,
        "ritual": state.ritual,
        "survivors": list(state.assassins),
        "stats": {**totals, "alerts": state.alerts, "cards": state.cards},
        "score": score["total"],
        "score_items": score["items"],
    }
    if state.fortress.mission.name == "tutorial":
        data["next"] = _AFTER_TUTORIAL
    return Outcome(result_of(state.ending), ENDINGS[state.ending], data)


def _phase(state: State) -> str:
    if state.ending:
        return "over"
    if state.chaos:
        return "chaos"
    return "assassins" if state.round else "setup"


def _objective(state: State) -> View:
    if state.ending:
        return _aim(state, "done", ENDINGS[state.ending])
    if state.arrived and any(map(state.in_temple, state.assassins.values())):
        drask = state.renegades.get(DRASK)
        text = "Kill Lord Drask before the ritual ends."
        return _aim(state, "kill", text, [drask.at] if drask else [])
    teleporter = pad_of(state, TELEPORTARIUM)
    if state.control and teleporter:
        return _aim(
            state, "teleport", "End a round's moves on the teleportarium's pad.", teleporter
        )
    if state.control:
        return _aim(state, "explore", "Look into the dark rooms to find the teleportarium.")
    if bank := pad_of(state, CONTROL_BANK):
        return _aim(state, "control", "End a round's moves on the control bank's pad.", bank)
    missing = "control bank" if teleporter else "control bank and the teleportarium"
    return _aim(state, "explore", f"Look into the dark rooms to find the {missing}.")


def _aim(state: State, step: str, text: str, squares: Sequence[int] = ()) -> View:
    """The same object for the same objective, which costs nothing to diff."""
    fortress = state.fortress
    if (aim := fortress.shown.get(key := (text, *squares))) is None:
        space = fortress.space
        board = space.board_of(squares[0]) if squares else "sanctum"
        names = [space.names[square] for square in squares]
        aim = fortress.shown[key] = {"step": step, "text": text, "board": board, "squares": names}
    return aim
