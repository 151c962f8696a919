"""Playing a position to its end with fresh dice, which runs in a worker process."""

import os
import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from quietus_core.bots import turn_of
from quietus_core.dice import RandomDice
from quietus_core.game import Bot, Game, Refused, Role, RoleInfo, View
from quietus_core.registry import find_game
from quietus_server.table.position import load_state

_MOST_COMMANDS = 5000
_BATCH_SECONDS = 0.3

Script = Sequence[tuple[Role, str]]


class PlayoutJob(NamedTuple):
    """Playouts numbered from `first`, as many as are soon done, up to `most`.

    The commands of `script` are given first, for as long as they fit the new dice.
    """

    game: str
    content: bytes
    position: View
    roles: Mapping[Role, RoleInfo]
    script: Script
    salt: str
    first: int
    most: int

    def solve(self) -> tuple[list[str], float]:
        """Each playout's result, which is empty if it did not end; and the CPU seconds taken."""
        if hasattr(os, "nice"):
            with suppress(OSError):
                os.nice(19)
        game, results, began = find_game(self.game), list[str](), time.process_time()
        state = load_state(game, self.content, self.position)
        for number in range(self.first, self.first + self.most):
            random = Random(f"{self.salt}:{number}")
            results.append(_play_out(game, state, self.roles, self.script, random))
            if time.process_time() - began > _BATCH_SECONDS:
                break
        return results, time.process_time() - began


def playout_bot(game: Game[Any]) -> str:
    return game.info.playout_bot or game.info.default_bot


def _play_out(
    game: Game[Any], state: Any, roles: Mapping[Role, RoleInfo], script: Script, random: Random
) -> str:
    if game.info.redeal:
        # The order in which the decks really lay is hindsight.
        state = game.info.redeal(state, frozenset(roles), random)
    dice, left = RandomDice(random), deque(script)
    bots: dict[tuple[Role, ...], Bot] = {}
    for _ in range(_MOST_COMMANDS):
        if not (waiting := game.waiting(state)):
            break
        if left and left[0][0] in waiting:
            role, command = left.popleft()
            try:
                state, _ = game.apply(state, role, command, dice)
            except Refused:
                # The rest of this role's turn was an answer to other dice.
                while left and left[0][0] == role:
                    left.popleft()
            continue
        if left and any(role in waiting for role, _ in left):
            left.popleft()
            continue
        held = open_team_of(roles, waiting[0])
        if held not in bots:
            bots[held] = game.info.bots[playout_bot(game)]()
        role, command, _ = bots[held].choose(turn_of(game, state, held, random))
        state, _ = game.apply(state, role, command, dice)
    outcome = game.outcome(state)
    return outcome.result if outcome else ""


def open_team_of(roles: Mapping[Role, RoleInfo], role: Role) -> tuple[Role, ...]:
    """The roles that one bot can play with this one, without learning another's secrets."""
    own = roles[role]
    if own.private:
        return (role,)
    return tuple(key for key, each in roles.items() if each.team == own.team and not each.private)
