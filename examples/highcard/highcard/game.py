"""The rules."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from random import Random

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from highcard.bot import LookAhead
from quietus_core.bots import RandomBot
from quietus_core.dice import Dice
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Options,
    Outcome,
    Prompt,
    Refused,
    Role,
    RoleInfo,
    Setup,
    View,
)

HERE = Path(__file__).parent
SEATS = ("north", "east", "south", "west")
OPTIONAL = ("east", "west")
CARDS = range(1, 17)


class State(Struct, frozen=True):
    seats: list[Role]
    hands: dict[Role, list[int]]
    tricks: dict[Role, int]
    played: list[int]
    top: Role
    """Who leads; or, while anyone is `asked` to beat the last card, who played it."""
    asked: list[Role]


def narrow(options: Options, roles: Sequence[Role]) -> Options:
    return {**options, "seats": list(roles)}


def prompts(state: State) -> dict[Role, Prompt]:
    if not state.asked:
        return {}
    card = state.played[-1]
    prompt = Prompt(f"beat {card}", f"Beat {state.top.title()}'s {card}?", default="pass")
    return dict.fromkeys(state.asked, prompt)


def unseen(state: State, roles: frozenset[Role]) -> list[int]:
    own = [card for role in roles for card in state.hands[role]]
    return [card for card in CARDS if card not in own and card not in state.played]


def redeal(state: State, roles: frozenset[Role], random: Random) -> State:
    bag, hands = unseen(state, roles), dict(state.hands)
    random.shuffle(bag)
    for role in state.seats:
        if role not in roles:
            hands[role] = sorted(bag.pop() for _ in hands[role])
    return replace(state, hands=hands)


def draw(view: View) -> str:
    lines = [f"To beat: {view['to_beat']}"] if "to_beat" in view else []
    for role in view["seats"]:
        hand = view["hands"].get(role, ["?"] * view["held"][role])
        lines.append(
            f"{role.title():6} tricks: {view['tricks'][role]}  " + " ".join(map(str, hand))
        )
    return "\n".join(lines)


def _playable(state: State, role: Role) -> dict[str, int]:
    to_beat = state.played[-1] if state.asked else 0
    return {f"play {card}": card for card in state.hands[role] if card > to_beat}


def _play(state: State, role: Role, card: int) -> State:
    hands = state.hands | {role: [kept for kept in state.hands[role] if kept != card]}
    asked = [other for other in state.seats if other != role and hands[other]]
    return replace(state, hands=hands, played=[*state.played, card], top=role, asked=asked)


def _take_trick(state: State) -> State:
    left = state.seats.index(state.top) + 1
    leaders = [role for role in state.seats[left:] + state.seats[:left] if state.hands[role]]
    tricks = state.tricks | {state.top: state.tricks[state.top] + 1}
    return replace(state, tricks=tricks, top=leaders[0] if leaders else state.top)


class HighCard:
    info = GameInfo(
        name="highcard",
        title="High Card",
        summary="Beat the card on the table, or save yours for later.",
        version=1,
        options=(),
        bots={"lookahead": lambda: LookAhead(GAME), "random": RandomBot},
        default_bot="lookahead",
        rules=lambda: (HERE / "rules.md").read_text(encoding="utf-8"),
        narrow=narrow,
        prompts=prompts,
        redeal=redeal,
        opens_at_end=True,
        static=HERE / "static",
        draw=draw,
        questions=lambda state: [f"higher {card}" for card in CARDS],
    )

    def prepare(self, asked: Options, today: date) -> Setup:
        if asked:
            raise Refused("bad_request", "This game has no options.")
        return Setup(options={"seats": list(SEATS)}, shown={})

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        return {
            role: RoleInfo(role.title(), private=True, team=role, optional=role in OPTIONAL)
            for role in options["seats"]
        }

    def start(self, options: Options, dice: Dice) -> tuple[State, list[Event]]:
        seats, bag = list(options["seats"]), list(CARDS)
        hands = {role: sorted(bag.pop(dice.roll(len(bag)) - 1) for _ in range(3)) for role in seats}
        events = [
            Event("deal", f"{role.title()} is dealt {hands[role]}.", audience=frozenset({role}))
            for role in seats
        ]
        return State(seats, hands, dict.fromkeys(seats, 0), [], seats[0], []), events

    def apply(
        self, state: State, role: Role, command: str, dice: Dice
    ) -> tuple[State, list[Event]]:
        if role not in self.waiting(state):
            raise Refused("not_your_turn", "It is not your turn.")
        command = " ".join(command.lower().split())
        if card := _playable(state, role).get(command):
            state = _play(state, role, card)
            events = [Event("play", f"{role.title()} plays {card}.", irreversible=True)]
        elif command == "pass" and state.asked:
            state = replace(state, asked=[other for other in state.asked if other != role])
            events = [Event("pass", f"{role.title()} passes.")]
        else:
            legal = ", ".join(choice.command for choice in self.choices(state, role))
            raise Refused("illegal", f"You can: {legal}.")
        if not state.asked:
            events.append(Event("trick", f"{state.top.title()} takes the trick."))
            state = _take_trick(state)
        return state, events

    def waiting(self, state: State) -> Sequence[Role]:
        return state.asked or ([state.top] if state.hands[state.top] else [])

    def choices(self, state: State, role: Role) -> list[Choice]:
        if role not in self.waiting(state):
            return []
        playable = _playable(state, role)
        plays = [
            Choice(command, command.title(), {"card": playable[command]}) for command in playable
        ]
        return [*plays, Choice("pass", "Pass")] if state.asked else plays

    def ask(self, state: State, roles: frozenset[Role], question: str) -> View:
        cards = {f"higher {card}": card for card in CARDS}
        if (card := cards.get(" ".join(question.lower().split()))) is None:
            raise Refused("bad_request", "Ask `higher` and a card, such as `higher 9`.")
        return {"higher": sum(other > card for other in unseen(state, roles))}

    def view(self, state: State, roles: frozenset[Role]) -> View:
        view = {
            "seats": state.seats,
            "hands": {role: state.hands[role] for role in state.seats if role in roles},
            "held": {role: len(state.hands[role]) for role in state.seats},
            "tricks": state.tricks,
            "played": state.played,
            "top": state.top,
        }
        return view | ({"to_beat": state.played[-1]} if state.asked else {})

    def outcome(self, state: State) -> Outcome | None:
        if self.waiting(state):
            return None
        best = [role for role in state.seats if state.tricks[role] == max(state.tricks.values())]
        if len(best) > 1:
            return Outcome("draw", "The most tricks are shared.", scores=state.tricks)
        return Outcome(best[0], f"{best[0].title()} has the most tricks.", scores=state.tricks)

    def dump(self, state: State) -> View:
        return dict(to_builtins(state))

    def load(self, options: Options, data: View, version: int) -> State:
        return convert(data, State)


GAME: HighCard = HighCard()
