"""A third party's game, for testing the optional parts of the interface.

Each player has a secret stake. On a turn you `raise` the pot, or `call`. After a call, everyone
else is asked in secret whether to `match` it. Three calls end the game.
"""

from pathlib import Path

from quietus_core.bots import RandomBot
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Move,
    Option,
    Outcome,
    Prompt,
    Refused,
    RoleInfo,
    Setup,
)

SEATS = ("p1", "p2", "p3")
MOTTO = Option("motto", "Motto", "What everyone knows you by.", "text")


class Reporter:
    """Gives what it was shown as its reason."""

    def choose(self, turn):
        role, stakes = turn.roles[0], [turn.imagine()["stakes"] for _ in range(30)]
        unknown = [other for other in stakes[0] if len({each[other] for each in stakes}) > 1]
        shown = [[event["type"] for event in turn.events], list(turn.prompts), unknown]
        return Move(role, "match" if role in turn.prompts else "call", repr(shown))


def narrow(options, roles):
    if len(roles) < 2:
        raise Refused("illegal", "It takes two to play.")
    return options | {"playing": list(roles)}


def prompts(state):
    prompt = Prompt(f"call {state['calls']}", "Match the call?", "pass", private=True)
    return dict.fromkeys(state["asked"], prompt)


def redeal(state, roles, random):
    dealt = {role: random.randint(1, 6) for role in state["playing"]}
    return state | {"stakes": dealt | {role: state["stakes"][role] for role in roles}}


class Auction:
    info = GameInfo(
        name="auction",
        title="Auction",
        summary="Three calls end it.",
        version=1,
        options=(),
        bots={"reporter": Reporter, "random": RandomBot},
        default_bot="reporter",
        rules=lambda: f"# Auction\n\n{__doc__}",
        narrow=narrow,
        prompts=prompts,
        redeal=redeal,
        opens_at_end=True,
        static=Path(__file__).parent / "auction_static",
    )

    def prepare(self, asked, today):
        seats = asked.get("seats", {})
        if asked.keys() - {"seats"} or any(own.keys() - {"motto"} for own in seats.values()):
            raise Refused("bad_request", "The only option is each seat's motto.")
        return Setup({"playing": list(SEATS)}, {}, seats=seats)

    def roles(self, options):
        return {
            role: RoleInfo(role.upper(), private=True, team=role, optional=True, options=(MOTTO,))
            for role in options["playing"]
        }

    def start(self, options, dice):
        stakes = {role: dice.roll() for role in options["playing"]}
        events = [
            Event("stake", f"Your stake is {stake}.", audience=frozenset({role}))
            for role, stake in stakes.items()
        ]
        return {**options, "stakes": stakes, "pot": 0, "calls": 0, "asked": []}, events

    def apply(self, state, role, command, dice):
        if role not in self.waiting(state):
            raise Refused("not_your_turn", "It is not your turn.")
        if command not in [choice.command for choice in self.choices(state, role)]:
            raise Refused("illegal", "Pick one of your choices.")
        if command == "raise":
            return state | {"pot": state["pot"] + 1}, [Event("raise", "The pot grows.")]
        if command == "call":
            others = [other for other in state["playing"] if other != role]
            return state | {"calls": state["calls"] + 1, "asked": others}, [Event("call", "Call!")]
        after = state | {"asked": [other for other in state["asked"] if other != role]}
        if command == "pass":
            return after, []
        return after | {"pot": state["pot"] + 1}, [Event("match", f"{role} matches.")]

    def waiting(self, state):
        playing = state["playing"]
        return state["asked"] or ([playing[state["calls"] % len(playing)]] * (state["calls"] < 3))

    def choices(self, state, role):
        commands = ("match", "pass") if state["asked"] else ("raise", "call")
        return [Choice(each, each.title()) for each in commands if role in self.waiting(state)]

    def ask(self, state, roles, question):
        raise Refused("bad_request", "This game answers no questions.")

    def view(self, state, roles):
        stakes = {role: stake for role, stake in state["stakes"].items() if role in roles}
        return {"pot": state["pot"], "calls": state["calls"], "stakes": stakes}

    def outcome(self, state):
        if self.waiting(state):
            return None
        winner = max(state["playing"], key=state["stakes"].get)
        return Outcome(winner, f"{winner} has the highest stake.", scores=state["stakes"])

    def dump(self, state):
        return state

    def load(self, options, data, version):
        return data


GAME = Auction()
