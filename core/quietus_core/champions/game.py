"""The card game behind the `Game` interface."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

import msgspec

from quietus_core.champions import model
from quietus_core.champions.bots.random_player import RandomPlayer
from quietus_core.champions.bots.tactician import Tactician
from quietus_core.champions.cards.audit import audit
from quietus_core.champions.cards.catalogue import Catalogue, shipped, shipped_text
from quietus_core.champions.cards.collection import Collection
from quietus_core.champions.rules import machine
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.setup import Box, unpack
from quietus_core.champions.rules.state import State, dumped, restored
from quietus_core.champions.scenario import play_scenario
from quietus_core.champions.table import choices, chronicle, draw, guide, questions, seats
from quietus_core.champions.table import options as forms
from quietus_core.champions.table.redeal import redeal
from quietus_core.champions.table.view import view
from quietus_core.dice import Dice
from quietus_core.files import Mistakes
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

VERSION = 1


class Champions:
    """`catalogue` gives the cards that new tables may use. A running table needs none of it."""

    def __init__(self, catalogue: Callable[[], Catalogue] = shipped) -> None:
        self._catalogue = catalogue

    @cached_property
    def info(self) -> GameInfo:
        return GameInfo(
            name="champions",
            title="The Champions",
            summary="One to four heroes, each with a deck, must stop a villain's scheme.",
            version=VERSION,
            options=forms.table_form(self._catalogue()),
            bots={"tactician": Tactician, "random": RandomPlayer},
            default_bot="tactician",
            rules=lambda: shipped_text("rules.md"),
            narrow=forms.narrow,
            prompts=choices.prompts,
            redeal=redeal,
            opens_at_end=True,
            draw=draw.draw,
            draw_secrets=draw.draw_secrets,
            scenario=play_scenario,
            questions=questions.samples,
            headline=lambda shown, view: forms.headline(self._catalogue(), shown, view),
            collect=self._collect,
            notices=self._catalogue().notices,
            audit=lambda paths, in_words: audit(self._catalogue(), paths, in_words),
            recall=forms.recall,
            out=lambda state: [r for r in state.position.players if r not in state.position.pieces],
        )

    def _collect(self, paths: Sequence[Path]) -> "Champions":
        collection = Collection.read(paths)
        if not collection.records:
            where = ", ".join(map(str, paths))
            why = f"There is no card in {where}. Name a folder with cards in JSON or TOML files."
            raise Mistakes([why, *collection.mistakes])
        catalogue = self._catalogue().adding(collection)
        return Champions(lambda: catalogue)

    def prepare(self, asked: Options, today: date) -> Setup:
        return forms.prepare(self._catalogue(), asked)

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        return seats.roles(options)

    def start(self, options: Options, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(*unpack(msgspec.convert(options, Box)), dice)
        machine.run(play)
        return State(play.content, play.position), play.events

    def apply(
        self, state: State, role: Role, command: str, dice: Dice
    ) -> tuple[State, list[Event]]:
        if command.strip().lower() == choices.AUTO and role in model.waiting(state):
            command = choices.default(model.reading(state), role)
        after, events = model.apply(state, role, command, dice)
        before, position = model.reading(state), after.position
        if taught := guide.due(before, role):
            player = position.players[role]
            player.learned = [*player.learned, taught[0].name]
        if moments := list(chronicle.moments(before, events)):
            position.chronicle = [*position.chronicle, *moments]
        return after, events

    def waiting(self, state: State) -> Sequence[Role]:
        return model.waiting(state)

    def choices(self, state: State, role: Role) -> list[Choice]:
        return choices.choices(model.reading(state), role)

    def ask(self, state: State, roles: frozenset[Role], question: str) -> View:
        return questions.answer(state, roles, question)

    def view(self, state: State, roles: frozenset[Role]) -> View:
        return view(state, roles)

    def outcome(self, state: State) -> Outcome | None:
        return model.outcome(state)

    def dump(self, state: State) -> View:
        return dumped(state)

    def load(self, options: Options, data: View, version: int) -> State:
        if version != VERSION:
            raise Refused("bad_request", f"Saved card games of version {version} cannot be read.")
        content, _ = unpack(msgspec.convert(options, Box))
        return State(content, restored(data))
