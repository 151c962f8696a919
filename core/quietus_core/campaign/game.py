"""The campaign behind the `Game` interface."""

from collections.abc import Mapping, Sequence
from datetime import date

import msgspec

from quietus_core.campaign.bots.commander import CommanderBot, HaphazardBot
from quietus_core.campaign.config import Config, shipped
from quietus_core.campaign.options import OPTIONS, resolve, roles
from quietus_core.campaign.phases import muster, results
from quietus_core.campaign.phases.standings import verdict
from quietus_core.campaign.rules import commands, turn
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.redeal import redeal
from quietus_core.campaign.state import State
from quietus_core.campaign.steward import StewardService
from quietus_core.campaign.terms import CHAOS, IMPERIUM, STEWARD
from quietus_core.campaign.views import questions
from quietus_core.campaign.views.draw import draw_secrets, draw_view
from quietus_core.campaign.views.view import board, mission_options, view
from quietus_core.dice import Dice
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Headline,
    Options,
    Outcome,
    Refused,
    Report,
    Role,
    RoleInfo,
    Setup,
    View,
)

_PATIENCE = 7 * 24 * 3600
"""A club meets once a week, so a shorter silence is not an absence."""


def _check_map(text: str) -> Report:
    return Report(
        "The map is sound.", draw_view(board(State.before_the_drop(resolve({"map": text}))))
    )


class Campaign:
    info = GameInfo(
        name="campaign",
        title="The Campaign",
        summary="Two teams fight over a hex map for five turns. Battles buy hexes and buildings.",
        version=1,
        options=OPTIONS,
        bots={"commander": CommanderBot, "random": HaphazardBot},
        default_bot="commander",
        rules=lambda: shipped("rules.md"),
        patience=_PATIENCE,
        personal=results.witnesses,
        teams=State.sides,
        services={STEWARD: StewardService()},
        redeal=redeal,
        questions=lambda state: ["prices"],
        draw=draw_view,
        draw_secrets=draw_secrets,
        headline=lambda shown, seen: Headline(shown["map"], seen.get("turn", 0)),
        checks={"map": _check_map},
    )

    def prepare(self, asked: Options, today: date) -> Setup:
        config = resolve(asked)
        shown = {
            "battles": config.battles,
            "players": config.players[IMPERIUM],
            "chaos_players": config.players[CHAOS],
            "map": config.map.name,
        }
        if config.battles == "played":
            shown |= mission_options(config)
        return Setup(msgspec.to_builtins(config), shown, board(State.before_the_drop(config)))

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        return roles(msgspec.convert(options, Config))

    def start(self, options: Options, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(State.before_the_drop(msgspec.convert(options, Config)), dice)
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
        return State.load(msgspec.convert(options, Config), data)
