"""Proves that a board is playable, whichever rooms are revealed and however the dice fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.fortress import LAST_MARKED_ENTRY
from quietus_core.assassins.board.notation import COMPASS_WORDS, Cell, Pose, neighbour, square_name
from quietus_core.assassins.board.parsing import Board, salvage_board
from quietus_core.assassins.board.space import Space, mask_of
from quietus_core.files import Mistakes, quoted

LONGEST_WALK = 300
"""Hunters measure their way in every Chaos phase, which in an endless maze would stall a server."""

Region: TypeAlias = dict[Cell, int]
"""Connected squares with their distances from the first, nearest first."""

_NO_BOARD = Board("temple", 0, 0, (), frozenset(), {}, ())


def judge(
    plan: schema.Sanctum | schema.Temple, ritual_end: int = schema.RITUAL_END
) -> tuple[Board | None, list[str]]:
    """The board as far as it can be read, and every mistake in it."""
    try:
        board, mistakes = salvage_board(plan)
    except Mistakes as wrong:
        return None, wrong.mistakes
    # What was dropped from a faulty list would show up again as faults that are not there.
    faulty = {_list_of(mistake) for mistake in mistakes}
    mistakes += _ragged_rows(board, plan.map)
    mistakes += _miscounts(board, plan, ritual_end)
    mistakes += _misplaced(board)
    regions = _regions(board, board.floor)
    mistakes += _cut_off(board, regions)
    mistakes += _long_walk(board, regions)
    if "arrows" not in faulty:
        mistakes += _patrol_mistakes(board)
    if not faulty & {"walls", "sites"}:
        mistakes += _watched_infiltration(board)
    return board, mistakes


def guide_mistakes(lessons: list[schema.Lesson], boards: list[Board]) -> Iterator[str]:
    floors = {board.name: set(map(square_name, board.floor)) for board in boards if lessons}
    for number, lesson in enumerate(lessons, 1):
        key = f"guide[{number}].squares"
        if lesson.until == "reached" and not lesson.squares:
            yield f"{key}: name the squares to be reached."
        elif lesson.until != "reached" and lesson.squares:
            yield f"{key}: only a lesson with until = 'reached' names squares."
        for square in lesson.squares:
            if lesson.board in floors and square not in floors[lesson.board]:
                yield f"{key}: {quoted(square)} is not a floor square of that board."


def dark_cells(board: Board) -> frozenset[Cell]:
    return frozenset(cell for site in board.sites for cell in site.cells)


def patrol_poses(board: Board) -> dict[Pose, int]:
    """Every square and facing from which a patrol can step, with an entry point leading there."""
    dark = dark_cells(board)
    found: dict[Pose, int] = {}
    for number, entry in enumerate(_entering(board), 1):
        pending = [entry]
        while pending:
            if (pose := pending.pop()) in found:
                continue
            found[pose] = number
            if (ahead := board.step(*pose)) and ahead not in dark:
                pending += [(ahead, way) for way in board.arrows.get(ahead, (pose[1],))]
    return found


def _entering(board: Board) -> Iterator[Pose]:
    for number, (cell, facing) in enumerate(board.entries, 1):
        arrow = board.arrows.get(cell, ())
        borrows = board.name == "temple" and number > LAST_MARKED_ENTRY and len(arrow) == 1
        yield cell, arrow[0] if borrows else facing


def _list_of(mistake: str) -> str:
    return mistake.partition(":")[0].partition(".")[2]


def _ragged_rows(board: Board, drawing: str) -> Iterator[str]:
    widths = [len(row) for row in drawing.splitlines()]
    usual = Counter(widths).most_common(1)[0][0]
    for row, width in enumerate(widths, 1):
        if width != usual:
            yield f"{board.name}.map: row {row} has {width} squares, and most rows have {usual}."


def _miscounts(
    board: Board, plan: schema.Sanctum | schema.Temple, ritual_end: int
) -> Iterator[str]:
    if not plan.entries:
        yield f"{board.name}.entries: give 1 to 6 entry points, such as 'b2 e'."
    if isinstance(plan, schema.Sanctum):
        needed = {"infiltration": len(schema.ASSASSINS)}
    else:
        # The usual track suits any ritual, so that a file can change the length of its base's.
        usual = len(plan.track) == schema.RITUAL_END
        needed = {"arrivals": 4} if usual else {"arrivals": 4, "track": ritual_end}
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


def _cut_off(board: Board, regions: list[Region]) -> Iterator[str]:
    """A way may lead through a site, since whoever stands at its door can reveal it."""
    main = max(regions, key=len, default=None)
    sites = {frozenset(site.cells) for site in board.sites}
    for region in regions:
        name = square_name(next(iter(region)))
        if region is main:
            continue
        if frozenset(region) in sites:
            yield f"sanctum.sites: {name}:{square_name(max(region))} has no door."
        elif len(region) > 1:
            yield f"{board.name}.map: {name} and {len(region) - 1} more by it cannot be reached."
        else:
            yield f"{board.name}.map: {name} cannot be reached."


def _long_walk(board: Board, regions: list[Region]) -> Iterator[str]:
    if board.sites:
        regions = regions + _regions(board, board.floor - dark_cells(board))
    for region in regions:
        first, last = next(iter(region)), next(reversed(region))
        if region[last] > LONGEST_WALK:
            yield (
                f"{board.name}.map: the walk from {square_name(first)} to {square_name(last)} "
                f"takes {region[last]} steps; the limit is {LONGEST_WALK}."
            )
            return


def _regions(board: Board, floor: frozenset[Cell]) -> list[Region]:
    regions = []
    left = set(floor)
    for start in sorted(floor, key=lambda cell: cell[::-1]):
        if start not in left:
            continue
        left.remove(start)
        steps, queue = {start: 0}, [start]
        for cell in queue:
            for way in range(4):
                if (ahead := neighbour(cell, way)) in left and board.step(cell, way):
                    left.remove(ahead)
                    steps[ahead] = steps[cell] + 1
                    queue.append(ahead)
        regions.append(steps)
    return regions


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
