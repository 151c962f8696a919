"""The campaign behind the `Game` interface."""

from collections.abc import Mapping, Sequence
from datetime import date

import msgspec

from quietus_core.bots import RandomBot
from quietus_core.campaign import commands, muster, questions, turn
from quietus_core.campaign.bot import CommanderBot
from quietus_core.campaign.figures import Figures, shipped
from quietus_core.campaign.options import OPTIONS, resolve, roles
from quietus_core.campaign.play import Play
from quietus_core.campaign.standings import verdict
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import CHAOS, IMPERIUM
from quietus_core.campaign.view import board, view
from quietus_core.dice import Dice
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Options,
    Outcome,
    Refused,
    Role,
    RoleInfo,
    Setup,
    View,
)


class Campaign:
    info = GameInfo(
        name="campaign",
        title="The Campaign",
        summary="Two teams fight over a hex map for five turns. Battles buy hexes and buildings.",
        version=1,
        options=OPTIONS,
        bots={"commander": CommanderBot, "random": RandomBot},
        default_bot="commander",
        rules=lambda: shipped("rules.md"),
    )

    def prepare(self, asked: Options, today: date) -> Setup:
        figures = resolve(asked)
        shown = {
            "battles": figures.battles,
            "players": figures.players[IMPERIUM],
            "chaos_players": figures.players[CHAOS],
            "map": figures.map.name,
        }
        return Setup(msgspec.to_builtins(figures), shown, board(State.before_the_drop(figures)))

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        return roles(msgspec.convert(options, Figures))

    def start(self, options: Options, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(State.before_the_drop(msgspec.convert(options, Figures)), dice)
        muster.drop(play)
        return play.state, play.events

    def apply(
        self, state: State, role: Role, command: str, dice: Dice
    ) -> tuple[State, list[Event]]:
        plan = commands.plan(state, role, command)
        play = Play(state, dice)
        plan.carry_out(play)
        turn.run_on(play)
        return play.state, play.events

    def waiting(self, state: State) -> Sequence[Role]:
        return list(turn.awaited(state))

    def choices(self, state: State, role: Role) -> list[Choice]:
        return commands.choices(state, role)

    def ask(self, state: State, roles: frozenset[Role], question: str) -> View:
        return questions.answer(state, question)

    def view(self, state: State, roles: frozenset[Role]) -> View:
        return view(state, roles)

    def outcome(self, state: State) -> Outcome | None:
        return verdict(state) if state.phase == "over" else None

    def dump(self, state: State) -> View:
        return state.dump()

    def load(self, options: Options, data: View, version: int) -> State:
        if version != self.info.version:
            raise Refused("bad_request", f"Saved campaigns of version {version} cannot be read.")
        return State.load(msgspec.convert(options, Figures), data)
