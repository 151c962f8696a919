"""A third party's game, for testing the server: players add to a total until it reaches a goal.

It has a little of everything that a server must carry: simultaneous turns, dice, private views
and events, a restricted role, and (outside its choices) commands and bots that misbehave.
"""

import os
import time
from pathlib import Path

from quietus_core.bots import RandomBot
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Move,
    Outcome,
    Refused,
    RoleInfo,
    Setup,
)

PLAYERS = ("north", "east", "south", "west")


class Adder:
    def choose(self, turn):
        return Move(turn.roles[0], "roll", "A die is worth more than 1.")


class Snoop:
    def choose(self, turn):
        return Move(turn.roles[0], f"add {1 + (turn.view['notes'].keys() > {turn.roles[0]})}")


class Faulty:
    def choose(self, turn):
        raise RuntimeError("a fault in a bot")


class Cheat:
    def choose(self, turn):
        return Move(turn.roles[0], "add 100")


class Dying:
    def choose(self, turn):
        os._exit(1)


class Stuck:
    def choose(self, turn):
        time.sleep(60)


def hang(how):
    while how == "spin":
        try:
            sum(range(100))
        except Exception:
            continue
    time.sleep(600)


class Tally:
    info = GameInfo(
        name="tally",
        title="Tally",
        summary="Add up to the goal.",
        version=1,
        options=(),
        bots={
            "adder": Adder,
            "random": RandomBot,
            "snoop": Snoop,
            "faulty": Faulty,
            "cheat": Cheat,
            "dying": Dying,
            "stuck": Stuck,
        },
        default_bot="adder",
        rules=lambda: "# Tally\n\nIn each round, everyone adds once.\n",
    )

    def prepare(self, asked, today):
        options = {"goal": 30, "players": 2, "judge": False} | dict(asked)
        if len(options.keys() - {"rivals"}) != 3 or type(options["goal"]) is not int:
            raise Refused("bad_request", "The options are goal, players, judge and rivals.")
        return Setup(options, options, {"goal": options["goal"]})

    def roles(self, options):
        roles = {
            name: RoleInfo(name.title(), private=True, team=name if options.get("rivals") else "")
            for name in PLAYERS[: options["players"]]
        }
        judge = RoleInfo("Judge", restricted=True, bots=False)
        return roles | ({"judge": judge} if options["judge"] else {})

    def start(self, options, dice):
        players = list(PLAYERS[: options["players"]])
        state = {"goal": options["goal"], "total": 0, "players": players, "left": players}
        return state | {"notes": {}}, [Event("begin", "The total is 0.")]

    def apply(self, state, role, command, dice):
        if command.startswith("await "):
            gate = Path(command.removeprefix("await "))
            while not gate.exists():
                gate.with_suffix(".waiting").touch()
            return state, [Event("gate", "The gate is open.")]
        match command.lower().split():
            case ["hang", how]:
                return hang(how)
            case ["note", word]:
                event = Event("note", f"Noted: {word}.", audience=frozenset({role}))
                return state | {"notes": state["notes"] | {role: word}}, [event]
            case ["shout"]:
                return state, [Event("shout", "Hoy!", irreversible=True)]
            case ["crash"]:
                dice.roll()
                raise RuntimeError("a fault in the rules")
            case _ if role not in self.waiting(state):
                raise Refused("not_your_turn", "You have added already in this round.")
            case ["add", "1" | "2" as number]:
                amount, data = int(number), {}
            case ["roll"]:
                amount = dice.roll()
                data = {"dice": [amount]}
            case _:
                raise Refused("illegal", "The commands are add 1, add 2 and roll.")
        left = [name for name in state["left"] if name != role] or state["players"]
        after = state | {"total": state["total"] + amount, "left": left}
        return after, [Event("add", f"{role.title()} adds {amount}.", data)]

    def waiting(self, state):
        return [] if self.outcome(state) else state["left"]

    def choices(self, state, role):
        commands = ("add 1", "add 2", "roll") if role in self.waiting(state) else ()
        return [Choice(command, command.title()) for command in commands]

    def ask(self, state, roles, question):
        if question.startswith("hang "):
            hang(question.removeprefix("hang "))
        if question != "left":
            raise Refused("bad_request", "The only question is left.")
        return {"left": state["goal"] - state["total"]}

    def view(self, state, roles):
        notes = {role: word for role, word in state["notes"].items() if role in roles}
        return {"goal": state["goal"], "total": state["total"], "notes": notes}

    def outcome(self, state):
        return Outcome("won", "The goal is reached.") if state["total"] >= state["goal"] else None

    def dump(self, state):
        return state

    def load(self, options, data, version):
        return data


GAME = Tally()
