"""The Seven Gates behind the `Game` interface."""

from collections.abc import Mapping, Sequence
from datetime import date
from random import Random

from quietus_core.bots import RandomBot
from quietus_core.dice import Dice
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Headline,
    Options,
    Outcome,
    Refused,
    Role,
    RoleInfo,
    Setup,
    View,
)
from quietus_core.thebes import engine
from quietus_core.thebes import options as form
from quietus_core.thebes.book import shipped
from quietus_core.thebes.bots.players import GreedyBot, PlannerBot
from quietus_core.thebes.catalogue import catalogue_of
from quietus_core.thebes.flow import apply
from quietus_core.thebes.rules.opening import set_up
from quietus_core.thebes.scenario import play_scenario
from quietus_core.thebes.state import State
from quietus_core.thebes.views import questions
from quietus_core.thebes.views.choices import choices
from quietus_core.thebes.views.draw import draw
from quietus_core.thebes.views.narration import narrate
from quietus_core.thebes.views.outcome import outcome
from quietus_core.thebes.views.prompts import prompts
from quietus_core.thebes.views.view import view


def redeal(state: State, roles: frozenset[Role], random: Random) -> State:
    state = state.copy()
    rivals = [house for house in state.houses if house.role not in roles]
    unseen = sorted((*state.deck, *(name for house in rivals for name in house.hand)))
    random.shuffle(unseen)
    for house in rivals:
        house.hand = tuple(unseen.pop() for _ in house.hand)
    state.deck = tuple(sorted(unseen))
    return state


def _choices(state: State, role: Role, *, brief: bool = False) -> list[Choice]:
    awaited = state.stack and state.houses[state.stack[-1].who].role == role
    return choices(state, brief=brief) if awaited else []


def headline(shown: Options, seen: View) -> Headline:
    count = len(shown["challenges"])
    return Headline(f"{count} challenge{'s' * (count > 1)}" if count else "", seen.get("round", 0))


class Thebes:
    info = GameInfo(
        name="thebes",
        title="The Seven Gates",
        summary="One to four houses build a city, fill contracts and hold its seven gates.",
        version=1,
        options=form.OPTIONS,
        bots={"planner": PlannerBot, "greedy": GreedyBot, "random": RandomBot},
        default_bot="planner",
        rules=lambda: shipped("rules.md"),
        narrow=form.narrow,
        prompts=prompts,
        redeal=redeal,
        opens_at_end=True,
        draw=draw,
        scenario=play_scenario,
        questions=questions.samples,
        headline=headline,
        brief_choices=lambda state, role: _choices(state, role, brief=True),
        playout_bot="greedy",
    )

    def prepare(self, asked: Options, today: date) -> Setup:
        return form.prepare(asked)

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        return form.roles(options)

    def start(self, options: Options, dice: Dice) -> tuple[State, list[Event]]:
        play = set_up(catalogue_of(options["book"]), options["roles"], options["challenges"], dice)
        play.state.guided = options["guide"]
        engine.run_on(play)
        return play.state, narrate(play.state, play.notes or [])

    def apply(
        self, state: State, role: Role, command: str, dice: Dice
    ) -> tuple[State, list[Event]]:
        return apply(state, role, command, dice)

    def waiting(self, state: State) -> Sequence[Role]:
        return [state.houses[step.who].role for step in state.stack[-1:]]

    def choices(self, state: State, role: Role) -> list[Choice]:
        return _choices(state, role)

    def ask(self, state: State, roles: frozenset[Role], question: str) -> View:
        return questions.answer(state, roles, question)

    def view(self, state: State, roles: frozenset[Role]) -> View:
        return view(state, roles)

    def outcome(self, state: State) -> Outcome | None:
        return outcome(state)

    def dump(self, state: State) -> View:
        return state.dump()

    def load(self, options: Options, data: View, version: int) -> State:
        if version != self.info.version:
            raise Refused("bad_request", f"Saved games of version {version} cannot be read.")
        return State.load(catalogue_of(options["book"]), data)
