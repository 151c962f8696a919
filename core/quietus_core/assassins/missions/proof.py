"""Proves that a board is playable, whichever rooms are revealed and however the dice fall."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from quietus_core.assassins import schema
from quietus_core.assassins.board import Board, Mistakes, parse_board
from quietus_core.assassins.notation import (
    COMPASS_WORDS,
    Cell,
    Pose,
    neighbour,
    quoted,
    square_name,
)
from quietus_core.assassins.space import Space, mask_of

_SHORT_LISTS = ("entries", "sites", "infiltration", "arrivals", "track")
_NO_BOARD = Board("temple", 0, 0, frozenset(), frozenset(), {}, ())


def judge(plan: schema.Sanctum | schema.Temple) -> tuple[Board | None, list[str]]:
    """The board as far as it can be read, and every mistake in it."""
    board, mistakes = _salvage(plan)
    if board is None:
        return None, mistakes
    # What was dropped from a faulty list would show up again as faults that are not there.
    faulty = {_list_of(mistake) for mistake in mistakes}
    mistakes += _ragged_rows(board, plan.map)
    mistakes += _miscounts(board, plan)
    mistakes += _misplaced(board)
    mistakes += _cut_off(board)
    if "arrows" not in faulty:
        mistakes += _patrol_mistakes(board)
    if not faulty & {"walls", "sites"}:
        mistakes += _watched_infiltration(board)
    return board, mistakes


def _salvage(plan: schema.Sanctum | schema.Temple) -> tuple[Board | None, list[str]]:
    """The board without whatever is badly written, and the mistakes in that."""
    try:
        return parse_board(plan), []
    except Mistakes as wrong:
        mistakes = wrong.mistakes
    faulty = {_list_of(mistake) for mistake in mistakes}
    if "map" in faulty:
        return None, mistakes
    sound: dict[str, Any] = {key: type(getattr(plan, key))() for key in faulty}
    for key in faulty.intersection(_SHORT_LISTS):
        for item in getattr(plan, key):
            try:
                parse_board(type(plan)(map=plan.map, **{key: [*sound[key], item]}))
            except Mistakes:
                continue
            sound[key].append(item)
    return parse_board(replace(plan, **sound)), mistakes


def guide_mistakes(lessons: list[schema.Lesson], boards: list[Board]) -> Iterator[str]:
    floors = {board.name: set(map(square_name, board.floor)) for board in boards if lessons}
    for number, lesson in enumerate(lessons, 1):
        key = f"guide[{number}].squares"
        if lesson.until == "reached" and not lesson.squares:
            yield f"{key}: name the squares to be reached."
        for square in lesson.squares:
            if lesson.board in floors and square not in floors[lesson.board]:
                yield f"{key}: {quoted(square)} is not a floor square of that board."


def dark_cells(board: Board) -> frozenset[Cell]:
    return frozenset(cell for site in board.sites for cell in site.cells)


def patrol_poses(board: Board) -> dict[Pose, int]:
    """Every square and facing from which a patrol can step, with an entry point leading there."""
    dark = dark_cells(board)
    found: dict[Pose, int] = {}
    for number, entry in enumerate(board.entries, 1):
        pending = [entry]
        while pending:
            if (pose := pending.pop()) in found:
                continue
            found[pose] = number
            if (ahead := board.step(*pose)) and ahead not in dark:
                pending += [(ahead, way) for way in board.arrows.get(ahead, (pose[1],))]
    return found


def _list_of(mistake: str) -> str:
    return mistake.partition(":")[0].partition(".")[2]


def _ragged_rows(board: Board, drawing: str) -> Iterator[str]:
    widths = [len(row) for row in drawing.splitlines()]
    usual = Counter(widths).most_common(1)[0][0]
    for row, width in enumerate(widths, 1):
        if width != usual:
            yield f"{board.name}.map: row {row} has {width} squares, and most rows have {usual}."


def _miscounts(board: Board, plan: schema.Sanctum | schema.Temple) -> Iterator[str]:
    if not plan.entries:
        yield f"{board.name}.entries: give 1 to 6 entry points, such as 'b2 e'."
    if isinstance(plan, schema.Sanctum):
        needed = {"infiltration": len(schema.ASSASSINS)}
    else:
        needed = {"arrivals": 4, "track": schema.RITUAL_END}
        if not plan.drask:
            yield "temple.drask: give his square and facing, such as 'h5 s'."
    for key, count in needed.items():
        if (given := len(getattr(plan, key))) != count:
            yield f"{board.name}.{key}: give {count} squares, not {given}."


def _misplaced(board: Board) -> Iterator[str]:
    dark = dark_cells(board)
    entries = [cell for cell, _ in board.entries]
    starts = [cell for cell, _ in board.infiltration]
    lists: dict[str, Sequence[Cell]] = {
        "entries": entries,
        "infiltration": starts,
        "arrivals": board.arrivals,
        "track": board.track,
    }
    for key, cells in lists.items():
        for cell, count in Counter(cells).items():
            place = f"{board.name}.{key}: {square_name(cell)}"
            if count > 1:
                yield f"{place} is listed {count} times."
            if cell in dark:
                yield f"{place} lies in a site."
            if key == "infiltration" and cell in entries:
                yield f"{place} is also an entry point."
            if board.drask and cell == board.drask[0]:
                yield f"{place} is Drask's square."
    for cell in sorted(board.arrows.keys() - board.floor):
        yield f"{board.name}.arrows: {square_name(cell)} is not a floor square."
    for one, other in sorted(sorted(wall) for wall in board.walls if not wall <= board.floor):
        name = f"{square_name(one)}|{square_name(other)}"
        yield f"{board.name}.walls: {name} does not stand between two floor squares."


def _cut_off(board: Board) -> Iterator[str]:
    """Nobody can count on a room being revealed, so no way may depend on one."""
    halls = board.floor - dark_cells(board)
    regions = []
    left = set(halls)
    for cell in sorted(halls, key=lambda cell: cell[::-1]):
        if cell in left:
            regions.append((cell, region := _reached(board, [cell], halls)))
            left -= region
    main = max((region for _, region in regions), key=len, default=set())
    how = " without crossing a room" if board.sites else ""
    for first, region in regions:
        if region is not main:
            more = f" and {len(region) - 1} more next to it" if len(region) > 1 else ""
            yield f"{board.name}.map: {square_name(first)}{more} cannot be reached{how}."
    for site in board.sites:
        name = f"{square_name(min(site.cells))}:{square_name(max(site.cells))}"
        doors = [c for c in site.cells if any(board.step(c, way) in main for way in range(4))]
        if not doors:
            yield f"sanctum.sites: {name} has no door, so it can be neither seen nor entered."
        elif shut := set(site.cells) - _reached(board, doors, site.cells):
            yield f"sanctum.sites: {square_name(min(shut))} in {name} is walled off."


def _reached(board: Board, starts: Iterable[Cell], within: Collection[Cell]) -> set[Cell]:
    pending = list(starts)
    found = set(pending)
    while pending:
        cell = pending.pop()
        for way in range(4):
            if (ahead := board.step(cell, way)) and ahead in within and ahead not in found:
                found.add(ahead)
                pending.append(ahead)
    return found


def _patrol_mistakes(board: Board) -> Iterator[str]:
    dark = dark_cells(board)
    for (cell, way), number in patrol_poses(board).items():
        ahead = board.step(cell, way)
        if ahead is None or ahead in dark:
            wall = "a thin wall" if neighbour(cell, way) in board.floor else "a wall"
            key = "entries" if (cell, way) in board.entries else "arrows"
            yield (
                f"{board.name}.{key}: a patrol from entry point {number} walks "
                f"{COMPASS_WORDS[way]} from {square_name(cell)} into "
                f"{'a dark room' if ahead else wall}."
            )


def _watched_infiltration(board: Board) -> Iterator[str]:
    if not board.infiltration:
        return
    space = Space(board, _NO_BOARD)
    dark = mask_of(space.square(board.name, cell) for cell in dark_cells(board))
    for number, (entry, facing) in enumerate(board.entries, 1):
        seen = space.sight(space.square(board.name, entry), facing, dark, space.floor & ~dark)
        for cell, _ in board.infiltration:
            if seen >> space.square(board.name, cell) & 1:
                yield (
                    f"sanctum.infiltration: {square_name(cell)} is in sight of a patrol that "
                    f"enters at point {number}, on {square_name(entry)}."
                )
