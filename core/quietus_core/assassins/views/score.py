"""The score. While the game goes on it is what a win would now be worth, and it can only fall."""

from functools import lru_cache

from quietus_core.assassins.missions.difficulty import difficulties
from quietus_core.assassins.rules.play import result_of
from quietus_core.assassins.state import DRASK, State
from quietus_core.assassins.views.narration import counted
from quietus_core.game import View

VICTORY = 500
UNSEEN = 5000
SEEN, WARNED = 0.15, 0.02
"""The share that an alert costs, so that stealth is still worth something after a bad start."""
SPARE_ROUND = 25
SURVIVOR = 100
PROGRESS = 100
"""For each of three stages of a lost game. Together they stay below any win."""


def score_of(state: State) -> View:
    """The same object for the same score, which callers must not change."""
    if state.ending and result_of(state.ending) == "lost":
        return _loss(state)
    spare, warned = state.fortress.ritual_end - (state.round or 1), state.noticed - state.seen
    return _win(
        state.seen, warned, spare, len(state.assassins), state.difficulty, bool(state.ending)
    )


@lru_cache(maxsize=4096)
def _win(seen: int, warned: int, spare: int, survivors: int, difficulty: str, final: bool) -> View:
    spare = max(spare, 0)
    unseen = round(UNSEEN * (1 - SEEN) ** seen * (1 - WARNED) ** warned)
    alerts = f"Seen or heard by {seen or 'nobody'} (each costs {SEEN:.0%})"
    if warned:
        alerts += f"; {warned} woke or got word (each costs {WARNED:.0%})"
    items = [
        _item("victory", "Victory", VICTORY, "Drask is dead" if final else "When Drask dies"),
        _item("unseen", "Unseen", unseen, alerts),
        _item("speed", "Speed", SPARE_ROUND * spare, f"{counted(spare, 'round')} to spare"),
        _item("survivors", "Survivors", SURVIVOR * survivors, f"{survivors} alive"),
    ]
    level = difficulties()[difficulty]
    bonus = _total(items) * level.score // 100
    detail = f"{level.label}: {level.score:+d}%" if level.score else level.label
    items.append(_item("difficulty", "Difficulty", bonus, detail))
    return {"total": _total(items), "final": final, "items": items}


def _loss(state: State) -> View:
    drask = state.renegades.get(DRASK)
    wounds, stamina = (drask.wounds, drask.kind.profile.stamina) if drask else (0, 1)
    stages = {
        "control bank on": PROGRESS * state.control,
        "Temple reached": PROGRESS * state.arrived,
        f"{counted(wounds, 'wound')} on Drask": PROGRESS * wounds // stamina,
    }
    reached = ", ".join(stage for stage, points in stages.items() if points)
    detail = reached or "the first points are for the control bank"
    item = _item("progress", "Progress", sum(stages.values()), detail[0].upper() + detail[1:])
    return {"total": item["points"], "final": True, "items": [item]}


def _item(key: str, label: str, points: int, detail: str) -> View:
    return {"id": key, "label": label, "points": points, "detail": detail}


def _total(items: list[View]) -> int:
    return sum(item["points"] for item in items)
