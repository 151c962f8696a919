"""Random groups come and go, and follow random offers. Each offer must work."""

from random import Random

import pytest

from quietus_protocol import requests
from quietus_server.settings import Settings
from quietus_server.table.draft import SERVER, Caller, Context, Draft
from quietus_server.table.judge import conclude, judge
from quietus_server.table.rules import absence, members, setup
from quietus_server.table.status import status
from quietus_server.table.table import Table

GAMES = {
    "allies": ("tally", {"players": 4, "goal": 40}),
    "rivals": ("tally", {"players": 3, "goal": 40, "rivals": True}),
    "teams": ("campaign", {"players": 2}),
}
PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed"]


class Group:
    def __init__(self, game, options, random):
        self.random, self.online, self.waited = random, set(PEOPLE), 0
        request = requests.Create(game=game, settings={"timer": random.choice([0, 60])})
        prepared = setup.prepare(game, options, 0)
        draft = setup.create("t" * 12, Caller("Ann", "Ann"), request, prepared, self.context())
        self.table = Table.from_first(conclude(draft).record)

    def context(self):
        waited, online = self.waited, self.online
        return Context(waited, Settings(), lambda: online, lambda _: waited, waited, waited)

    def draft(self, person, kind=""):
        return Draft(self.table, Caller(person, person) if person else SERVER, kind, self.context())

    def store(self, draft):
        if verdict := conclude(draft):
            self.table.commit(verdict)

    def judged(self, person, offer):
        fields = dict(offer["request"], id="1")
        for key, among in (("player", "among"), ("bot", "bots")):
            if among in offer:
                fields[key] = self.random.choice(offer[among])
        judge(draft := self.draft(person, fields["type"]), requests.parse(fields))
        assert draft.changed, offer
        return draft

    def step(self):
        random, info = self.random, self.table.info
        self.online = {person for person in PEOPLE if random.random() < 0.7}
        self.online.add(person := random.choice(PEOPLE))
        self.waited = random.choice([0, 0, 40, 10**7])
        absence.tend(draft := self.draft("", "time_out"))
        self.store(draft)
        if person not in info.players:
            members.enter(draft := self.draft(person, "join"), info.invite)
            return self.store(draft)
        told = status(self.draft(person), menus=True)
        assert told["text"].endswith(".")
        menus = [told["offers"], told["table"], *told["seats"].values(), *told["players"].values()]
        offers = [o for menu in menus for o in menu if o["kind"] not in ("rematch", "visit")]
        drafts = [(offer["kind"], self.judged(person, offer)) for offer in offers]
        drafts = [draft for kind, draft in drafts if kind != "close"]
        drafts += [draft for draft in drafts if draft.record.kind == "start"] * 10
        if drafts and random.random() < 0.7:
            return self.store(random.choice(drafts))
        info = self.table.info
        for role in self.table.state.view["waiting"]:
            if info.seats.get(role) == person and not info.paused:
                command = random.choice(
                    self.table.game.choices(self.table.game_state, role)
                ).command
                judge(draft := self.draft(person, "act"), requests.Act(role=role, command=command))
                return self.store(draft)
        return None


@pytest.mark.parametrize("kind", GAMES)
def test_every_offer_is_accepted(kind):
    started = 0
    for seed in range(6):
        group = Group(*GAMES[kind], Random(seed))
        for _ in range(120):
            group.step()
        started += group.table.info.status != "lobby"
    assert started > 3
