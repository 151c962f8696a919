"""Standing orders to the assassins' bots: checking one, and telling what a bot makes of it."""

from collections.abc import Mapping, Sequence

from quietus_core.assassins.board.notation import parse_square
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.board.space import FAR
from quietus_core.assassins.bots.duties import ATTACK, FOLLOW, FREE, GO, HOLD, QUIET, duty_of
from quietus_core.assassins.bots.intents import intent_of
from quietus_core.assassins.rules.assassin_phase.actions import renegade_named
from quietus_core.assassins.state import Assassin, State
from quietus_core.files import quoted
from quietus_core.game import Intent, Refused, Role

_PLAIN = {HOLD: "hold its square", QUIET: "keep out of sight", FREE: "act as it sees fit"}
_EXAMPLES = {GO: "go c4", FOLLOW: "follow eversor", ATTACK: "attack r1"}
_ALL = "go SQUARE, follow ROLE, attack ID, hold, quiet or free"


class StandingOrders:
    def check(self, state: State, role: Role, order: str) -> tuple[str, str]:
        verb, *words = order.lower().split() or [""]
        if verb in _PLAIN and words:
            raise _refusal(f"Write just '{verb}', with nothing after it.")
        if verb == FREE:
            return verb, _PLAIN[verb]
        me = _living(state, role)
        if verb in _PLAIN:
            return verb, _PLAIN[verb]
        if verb not in _EXAMPLES:
            raise _refusal(f"{quoted(verb)} is not an order. Choose from: {_ALL}.")
        if verb == GO and words[:1] == ["to"]:
            del words[0]
        board = words.pop() if verb == GO and words[1:] in (["temple"], ["sanctum"]) else ""
        if len(words) != 1:
            raise _refusal(f"That order takes one more word, as in '{_EXAMPLES[verb]}'.")
        if verb == GO:
            return _go(state, me, words[0], board or state.fortress.space.board_of(me.at))
        return _follow(state, me, words[0]) if verb == FOLLOW else _attack(state, me, words[0])

    def intent(
        self,
        state: State,
        role: Role,
        order: str,
        bot: str,
        held: Sequence[Role] = (),
        orders: Mapping[Role, str] | None = None,
    ) -> Intent:
        """`held` are all the roles of that bot, and `orders` theirs: its plan depends on both."""
        return intent_of(state, role, bot, held or (role,), {**(orders or {}), role: order})


ORDERS = StandingOrders()


def _go(state: State, me: Assassin, word: str, board: str) -> tuple[str, str]:
    space = state.fortress.space
    try:
        square = space.floor_square(board, parse_square(word))
    except ValueError as mistake:
        raise _refusal(str(mistake)) from None
    if square is None:
        raise _refusal(f"{word} is not a floor square of the {board.title()}.")
    by_teleporter = board == "temple" and not state.in_temple(me)
    if not by_teleporter and space.field(1 << square, space.floor).distance(me.at) == FAR:
        raise _refusal(f"{me.name} has no way to {word}.")
    if board == "temple":
        return f"go {word} temple", f"go to {word} in the Temple"
    return f"go {word}", f"go to {word}"


def _follow(state: State, me: Assassin, word: str) -> tuple[str, str]:
    if (leader := _living(state, word)) is me:
        raise _refusal(f"{me.name} can only follow another assassin.")
    return f"follow {leader.id}", f"follow {leader.name}"


def _attack(state: State, me: Assassin, word: str) -> tuple[str, str]:
    if word in ASSASSINS:
        raise _refusal(f"{word.title()} is on your side. Name a renegade.")
    try:
        target = renegade_named(state, word)
    except Refused as refused:
        raise _refusal(refused.why) from None
    if obstacle := duty_of(state, me, order := f"attack {target.id}").obstacle:
        raise _refusal(obstacle)
    return order, f"attack {target.name}"


def _living(state: State, role: str) -> Assassin:
    if state.ending:
        raise _refusal("The game is over.")
    if role in state.fallen:
        raise _refusal(f"{state.fallen[role].name} is dead.")
    if role not in state.assassins:
        known = ", ".join(state.assassins)
        raise _refusal(f"{quoted(role)} is not an assassin. Choose from: {known}.")
    return state.assassins[role]


def _refusal(why: str) -> Refused:
    return Refused("bad_request", why)
