"""What an assassin could do from where it stands, found by the rules' own checks."""

from collections.abc import Iterator
from typing import NamedTuple

from quietus_core.assassins.board.fortress import fortress_of
from quietus_core.assassins.board.notation import COMPASS
from quietus_core.assassins.forecast.odds import odds_of
from quietus_core.assassins.rules.assassin_phase.activation import action_barred
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS, Tactic, tactic_of
from quietus_core.assassins.rules.combat import blow_of, range_of
from quietus_core.assassins.rules.sight import renegades_on, squares_seen
from quietus_core.assassins.saving import load
from quietus_core.assassins.state import Assassin, Figure, State
from quietus_core.game import Move, Refused, Turn, View


class Strike(NamedTuple):
    """A Shoot or a Fight, with its chance to wound and the wounds that would count."""

    how: str
    target: Figure
    chance: float
    wounds: int

    @property
    def command(self) -> str:
        return f"{self.how} {self.target.id}"


class Ploy(NamedTuple):
    """One way to use a tactic."""

    slot: str
    tactic: Tactic
    word: str
    targets: tuple[Figure, ...]

    @property
    def command(self) -> str:
        return f"{self.slot} {self.word}".rstrip()

    @property
    def title(self) -> str:
        return self.tactic.title

    @property
    def mixed(self) -> bool:
        """Whether it does several things, so that no one rule of thumb gives its worth."""
        return len(self.tactic.steps) - self.tactic.fatal > 1


def state_of(view: View) -> State:
    return load(fortress_of(view["content"]["mission"]), view)


def table_order_move(turn: Turn) -> Move:
    return Move(turn.roles[0], "auto", "Let the renegades act in table order.")


def can(assassin: Assassin, action: str) -> bool:
    return not action_barred(assassin, action)


def stamina_left(figure: Figure) -> int:
    return figure.kind.profile.stamina - figure.wounds


def all_round_sight(state: State, square: int) -> int:
    seen = 0
    for facing in range(4):
        seen |= squares_seen(state, square, facing)
    return seen


def in_range(state: State, square: int, reach: int) -> int:
    return all_round_sight(state, square) & state.within(square, reach)


def strikes(state: State, assassin: Assassin) -> list[Strike]:
    how, targets = "fight", renegades_on(state, state.fortress.space.around(1 << assassin.at))
    if not targets and can(assassin, how := "shoot"):
        targets = renegades_on(state, in_range(state, assassin.at, range_of(assassin)))
    if not targets or not can(assassin, how):
        return []
    blow = blow_of(assassin, how)
    return [
        Strike(how, target, odds_of(blow, target)["hit"], min(blow.wounds, stamina_left(target)))
        for target in targets
    ]


def tactics_in_hand(assassin: Assassin) -> list[tuple[str, str]]:
    """The slot and name of each tactic that can still be used this round."""
    if assassin.tactic_used:
        return []
    named = ((slot, getattr(assassin.kind.profile, slot)) for slot in SLOTS)
    return [(slot, name) for slot, name in named if name and getattr(assassin, slot)]


def ploys(state: State, assassin: Assassin) -> Iterator[Ploy]:
    for slot, name in tactics_in_hand(assassin):
        tactic, words = tactic_of(state, name), [""]
        if tactic.argument == "target":
            near = renegades_on(state, in_range(state, assassin.at, tactic.range))
            words = [each.id for each in near]
        elif tactic.argument == "direction":
            words = list(COMPASS)
        for word in words:
            try:
                aim = tactic.aim(state, assassin, word)
            except Refused:
                continue
            yield Ploy(slot, tactic, word, tuple(aim.targets))


def facing_into(state: State, square: int, dark: int) -> int | None:
    """The first way to face on a square that shows one of these dark squares."""
    cones = state.fortress.space.cones
    for facing in range(4):
        if cones[square * 4 + facing].squares & dark and squares_seen(state, square, facing) & dark:
            return facing
    return None
