"""A third party's game whose true chances are known, for testing reviews and ladders.

In each of five rounds you `wait`, `blunder` or `gamble`. A blunder spoils the game, and so does a
gamble, one time in six. The score is 10 for a win, and one more for each gamble.
"""

from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Headline,
    Move,
    Outcome,
    Refused,
    RoleInfo,
    Setup,
)

COMMANDS = ("blunder", "gamble", "wait")


class Patient:
    def choose(self, turn):
        return Move(turn.roles[0], "wait", f"Round {turn.view['round']} is no time for risks.")


class Wager:
    info = GameInfo(
        name="wager",
        title="Wager",
        summary="Last five rounds.",
        version=1,
        options=(),
        bots={"patient": Patient},
        default_bot="patient",
        rules=lambda: f"# Wager\n\n{__doc__}",
        headline=lambda shown, view: Headline("Wager", view.get("round", 0), shown.get("day", "")),
        no_secrets=True,
    )

    def prepare(self, asked, today):
        if asked.keys() - {"daily"}:
            raise Refused("bad_request", "The only option is daily.")
        return Setup({}, {"day": today.isoformat()} if asked.get("daily") else {})

    def roles(self, options):
        return {"lead": RoleInfo("Lead"), "aide": RoleInfo("Aide")}

    def start(self, options, dice):
        return {"round": 1, "spoilt": False, "gambles": 0}, []

    def apply(self, state, role, command, dice):
        if role not in self.waiting(state):
            raise Refused("not_your_turn", "The aide only watches.")
        if command not in COMMANDS:
            raise Refused("illegal", "Wait, blunder or gamble.")
        spoilt = command == "blunder" or (command == "gamble" and dice.roll() == 1)
        after = {
            "round": state["round"] + 1,
            "spoilt": state["spoilt"] or spoilt,
            "gambles": state["gambles"] + (command == "gamble"),
        }
        return after, [Event(command, f"Lead chooses to {command}.")]

    def waiting(self, state):
        return ["lead"] * (state["round"] <= 5)

    def choices(self, state, role):
        return [Choice(each, each.title()) for each in COMMANDS if role in self.waiting(state)]

    def ask(self, state, roles, question):
        if question != "round":
            raise Refused("bad_request", "The only question is round.")
        return {"round": state["round"]}

    def view(self, state, roles):
        return state

    def outcome(self, state):
        if self.waiting(state):
            return None
        if state["spoilt"]:
            return Outcome("lost", "It is spoilt.", {"score": state["gambles"]})
        return Outcome("won", "It has lasted.", {"score": 10 + state["gambles"]})

    def dump(self, state):
        return state

    def load(self, options, data, version):
        return data


GAME = Wager()
