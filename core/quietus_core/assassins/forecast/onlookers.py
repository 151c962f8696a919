"""Tells when a command can concern only those who strike and are struck.

No patrol can then notice anything, no room can show, and no pad is used. What comes of it
depends on a few figures and not on where they stand, so one trial serves every such position. These
tests only ever err towards a fresh trial: they take a figure to see all that it faces, and to hear
through walls. A rule that lets a command reach further needs a test here.
"""

from collections.abc import Collection, Hashable, Sequence
from typing import TypeAlias

from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.rules.alert import EARSHOT
from quietus_core.assassins.rules.assassin_phase.tactics import tactic_of
from quietus_core.assassins.state import DONE, PATROL, Assassin, Figure, State
from quietus_core.game import View

Pairs: TypeAlias = tuple[tuple[str, str], ...]

Incident: TypeAlias = tuple[Pairs, Pairs, int | None]
"""What is new on one step: who sees whom, who reacts how, and the pose that reveals a room."""


class Onlookers:
    def __init__(self, state: State) -> None:
        self._state, cones = state, state.fortress.space.cones
        self._patrols: list[Figure] = []
        faced = 0
        for each in state.renegades.values():
            if each.status == PATROL:
                self._patrols.append(each)
                faced |= cones[each.at * 4 + each.facing].squares
        self.faced = faced
        """The squares that patrols face."""
        self.calm = True
        """No patrol faces an assassin, and no assassin a dark room."""
        for each in state.assassins.values():
            if faced >> each.at & 1 or cones[each.at * 4 + each.facing].squares & state.dark:
                self.calm = False

    def key_of_blow(self, user: Assassin, command: str, data: View) -> Hashable:
        """All that the outcome of an attack or a tactic depends on, or None if that may be more."""
        state, fatal = self._state, False
        if "tactic" in data:
            tactic = tactic_of(state, data["tactic"])
            if not (tactic.plain and tactic.fixed_targets):
                return None
            struck, fatal = data["targets"], tactic.fatal
        elif "target" in data:
            struck = [data["target"]]
        else:
            return None
        if not (sequel := self._sequel([*struck, user.id] if fatal else struck)):
            return None
        cones = state.fortress.space.cones
        turns = [data["facing"]] if "facing" in data else COMPASS if "target" in data else ()
        for way in turns:
            if cones[user.at * 4 + COMPASS.index(way)].squares & state.dark:
                return None
        key: list[object] = [state.fortress.token, sequel, command, user.id]
        key += user.wounds, user.effects, user.moved
        for name in struck:
            target = state.renegades.get(name) or state.assassins[name]
            if state.in_temple(target) != state.in_temple(user) or self._noticed(user, target):
                return None
            key += name, target.kind.name, target.status, target.wounds
        return tuple(key)

    def key_of_walk(self, walker: Assassin, incidents: Sequence[Incident]) -> Hashable:
        """The same for a walk. It leaves out the ids of those who react."""
        if not (sequel := self._sequel([walker.id])):
            return None
        state, span = self._state, self._state.fortress.space.span
        key: list[object] = [state.fortress.token, sequel, walker.id, walker.wounds]
        for step, (spotting, reacting, pose) in enumerate(incidents):
            if spotting or pose is not None:
                return None
            for name, how in reacting:
                attacker = state.renegades[name]
                for patrol in self._patrols:
                    if span(patrol.at, attacker.at) <= EARSHOT:
                        return None
                key += step, how, attacker.kind.name, attacker.effects
        return tuple(key)

    def _sequel(self, struck: Collection[str]) -> Hashable:
        """All that decides what follows if these die or are stunned. None if that may be more."""
        if not self.calm:
            return None
        team = self._state.assassins.values()
        for each in team:
            if each.activation != DONE and each.id not in struck:
                return "the phase goes on"
        if any(each.at in pad for pad in self._state.pads.values() for each in team):
            return None
        return tuple([(each.id, each.activation == DONE) for each in team])

    def _noticed(self, user: Assassin, target: Figure) -> bool:
        """Whether a patrol might hear the attack, or witness the death."""
        space = self._state.fortress.space
        faces = space.cones[target.at * 4 + target.facing].squares
        for patrol in self._patrols:
            hears = patrol.kind.traits.hears_attacks and space.span(patrol.at, user.at) <= EARSHOT
            if hears or faces >> patrol.at & 1:
                return True
        return bool(self.faced >> target.at & 1)
