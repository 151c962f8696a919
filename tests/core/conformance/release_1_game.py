"""The example game of release 1, word for word. It uses none of the optional interface."""

from quietus_core.bots import RandomBot
from quietus_core.game import Choice, Event, GameInfo, Outcome, Refused, RoleInfo, Setup

RIVAL = {"north": "south", "south": "north"}


class HighCard:
    info = GameInfo(
        name="highcard",
        title="High Card",
        summary="Take two tricks of three.",
        version=1,
        options=(),
        bots={"random": RandomBot},
        default_bot="random",
        rules=lambda: "# High Card\n\nThe higher card takes the trick, and leads the next.\n",
    )

    def prepare(self, asked, today):
        if asked:
            raise Refused("bad_request", "This game has no options.")
        return Setup(options={"deck": list(range(1, 11))}, shown={})

    def roles(self, options):
        return {role: RoleInfo(role.title(), private=True) for role in RIVAL}

    def start(self, options, dice):
        bag = list(options["deck"])
        hands = {role: [bag.pop(dice.roll(len(bag)) - 1) for _ in range(3)] for role in RIVAL}
        events = [
            Event("deal", f"You are dealt {hand}.", audience=frozenset({role}))
            for role, hand in hands.items()
        ]
        return {"hands": hands, "turn": "north", "led": 0, "tricks": []}, events

    def apply(self, state, role, command, dice):
        if role not in self.waiting(state):
            raise Refused("not_your_turn", "It is not your turn.")
        card = self._playable(state, role).get(" ".join(command.lower().split()))
        if card is None:
            raise Refused("illegal", "Say `play` and a card of your hand.")
        hands = state["hands"] | {role: [kept for kept in state["hands"][role] if kept != card]}
        events = [Event("play", f"{role.title()} plays {card}.", irreversible=True)]
        if not state["led"]:
            return state | {"hands": hands, "turn": RIVAL[role], "led": card}, events
        taker = role if card > state["led"] else RIVAL[role]
        events.append(Event("trick", f"{taker.title()} takes the trick."))
        return {
            "hands": hands,
            "turn": taker,
            "led": 0,
            "tricks": [*state["tricks"], taker],
        }, events

    def _playable(self, state, role):
        hand = state["hands"][role] if role in self.waiting(state) else []
        return {f"play {card}": card for card in hand}

    def choices(self, state, role):
        return [Choice(command, command.title()) for command in self._playable(state, role)]

    def waiting(self, state):
        return [] if self.outcome(state) else [state["turn"]]

    def outcome(self, state):
        if len(state["tricks"]) < 3:
            return None
        winner = max(RIVAL, key=state["tricks"].count)
        return Outcome(winner, f"{winner.title()} has taken the most tricks.")

    def view(self, state, roles):
        hands = {role: state["hands"][role] for role in RIVAL if role in roles}
        return {"hands": hands, "led": state["led"], "tricks": state["tricks"]}

    def ask(self, state, roles, question):
        raise Refused("bad_request", "This game answers no questions.")

    def dump(self, state):
        return state

    def load(self, options, data, version):
        return data


GAME = HighCard()
