"""The assassins' game behind the `Game` interface."""

from collections.abc import Mapping, Sequence
from datetime import date

from quietus_core.assassins import model, saving
from quietus_core.assassins.board.fortress import fortress_of
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.bots import BOTS, DEFAULT_BOT
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions.report import check_mission
from quietus_core.assassins.options import OPTIONS, before_set_up, difficulty_played, prepare
from quietus_core.assassins.orders import ORDERS
from quietus_core.assassins.rules.assassin_phase import activation
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.rounds import begin
from quietus_core.assassins.scenario import play_scenario
from quietus_core.assassins.state import State
from quietus_core.assassins.views.choices import brief_choices, choices_for
from quietus_core.assassins.views.draw import draw_view
from quietus_core.assassins.views.headline import headline_of
from quietus_core.assassins.views.narration import narrate
from quietus_core.assassins.views.questions import answer, some_questions
from quietus_core.assassins.views.view import outcome_of, view_of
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

_SUMMARIES = {
    "vindicare": "A marksman, deadliest when he stands still.",
    "callidus": "A shape-shifter who slips through any line.",
    "eversor": "A berserker who strikes again and again.",
    "culexus": "A soulless horror whom sorcery cannot touch.",
}


class Assassins:
    info = GameInfo(
        name="assassins",
        title="The Assassins",
        summary="Four assassins have sixteen rounds to find a teleporter and kill a sorcerer.",
        version=saving.VERSION,
        options=OPTIONS,
        bots=BOTS,
        default_bot=DEFAULT_BOT,
        rules=defaults.rulebook,
        questions=some_questions,
        draw=draw_view,
        checks={"mission": check_mission},
        scenario=play_scenario,
        headline=headline_of,
        orders=ORDERS,
        playout_bot="quick",
        no_secrets=True,
        brief_choices=brief_choices,
        out=lambda state: tuple(state.fallen),
    )

    def prepare(self, asked: Options, today: date) -> Setup:
        return prepare(asked, today)

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        figures = options["mission"]["figures"]
        return {name: RoleInfo(figures[name]["name"], _SUMMARIES[name]) for name in ASSASSINS}

    def start(self, options: Options, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(before_set_up(options), dice)
        begin(play)
        return play.state, narrate(play.state, play.notes)

    def apply(
        self, state: State, role: Role, command: str, dice: Dice
    ) -> tuple[State, list[Event]]:
        return model.apply(state, role, command, dice)

    def waiting(self, state: State) -> Sequence[Role]:
        return activation.waiting(state)

    def choices(self, state: State, role: Role) -> list[Choice]:
        return choices_for(state, role)

    def ask(self, state: State, roles: frozenset[Role], question: str) -> View:
        return answer(state, question)

    def view(self, state: State, roles: frozenset[Role]) -> View:
        return view_of(state)

    def outcome(self, state: State) -> Outcome | None:
        return outcome_of(state)

    def dump(self, state: State) -> View:
        state.dumped = saving.dump(state)
        return state.dumped

    def load(self, options: Options, data: View, version: int) -> State:
        if version != saving.VERSION:
            raise Refused("bad_request", f"Saved games of version {version} cannot be read.")
        saved = {"difficulty": difficulty_played(options), **data}
        return saving.load(fortress_of(options["mission"]), saved)
