"""Joins the halls in loops: patrolled passages, and quiet ones round their flanks."""

from heapq import heapify, heappop, heappush
from itertools import combinations
from typing import TypeAlias

from quietus_core.assassins.board.notation import Cell, neighbour
from quietus_core.assassins.missions.generator.chance import Chance
from quietus_core.assassins.missions.generator.draft import BoardDraft, DeadEnd
from quietus_core.assassins.missions.generator.halls import Hall

Link: TypeAlias = tuple[int, int]

_BEND = 2
_LONGEST = 22


def join_halls(draft: BoardDraft, chance: Chance, halls: list[Hall]) -> None:
    """Every patrolled hall lies on a loop, and the way in has two exits."""
    links = chance.shuffled(
        (one, other)
        for one, other in combinations(range(len(halls)), 2)
        if halls[one].plot.borders(halls[other].plot)
    )
    links.sort(key=lambda link: link[0] != 0)
    in_halls = set(draft.floor)
    routes = {}
    for one, other in list(links):
        if route := _dig(draft, halls[one], halls[other]):
            routes[one, other] = route
        else:
            links.remove((one, other))
        exits = [link for link in links if link[0] == 0]
        patrolled = links[len(exits) :]
        if len(exits) < 2 or not _one_way_streets(patrolled, len(halls)):
            raise DeadEnd
    quiet = []
    for link in list(patrolled):
        rest = [other for other in patrolled if other != link]
        if _one_way_streets(rest, len(halls)) and len(rest) >= len(halls):
            patrolled = rest
            quiet.append(link)
    for link in exits[2:] + quiet[3:]:
        draft.floor -= set(routes[link]) - in_halls
    for one, other in _one_way_streets(patrolled, len(halls)):
        draft.patrol(routes[one, other] if one < other else routes[other, one][::-1])


def _one_way_streets(links: list[Link], halls: int) -> list[Link]:
    """The links, directed so that a patrol can get from any hall to any other; or none.

    By Robbins' theorem, the order of a depth-first search does it if anything does.
    """
    streets: list[Link] = []
    seen = {1}

    def search(hall: int) -> None:
        for link in links:
            other = sum(link) - hall
            if hall in link and (other, hall) not in streets:
                streets.append((hall, other))
                if other not in seen:
                    seen.add(other)
                    search(other)

    search(1)
    leading_back = {1}
    for _ in range(halls):
        leading_back |= {one for one, other in streets if other in leading_back}
    return streets if len(leading_back) == halls - 1 else []


def _dig(draft: BoardDraft, start: Hall, goal: Hall) -> list[Cell]:
    """Dig the plainest passage that touches no other floor, and give the way between circuits."""
    goals = {door.outside: door for door in goal.doors}
    # Each item is a cost, whether the route is complete, its last heading, and its cells.
    queue = [(door.flaw, False, door.way, [*door.line, door.outside]) for door in start.doors]
    heapify(queue)
    seen = set()
    while queue:
        cost, complete, way, route = heappop(queue)
        if complete:
            draft.floor.update(route)
            return route
        cell = route[-1]
        if (cell, way) in seen or cell in draft.floor or not draft.inside(cell):
            continue
        if cost > _LONGEST:
            break
        seen.add((cell, way))
        around = [neighbour(cell, turn) for turn in range(4)]
        touched = [other for other in around if other in draft.floor and other != route[-2]]
        if (door := goals.get(cell)) and touched == [door.line[-1]]:
            bend = _BEND * (door.way != (way + 2) % 4)
            heappush(queue, (cost + door.flaw + bend, True, way, route + door.line[::-1]))
        elif not touched:
            for turn, ahead in enumerate(around):
                if ahead != route[-2]:
                    heappush(
                        queue, (cost + 1 + _BEND * (turn != way), False, turn, [*route, ahead])
                    )
    return []
