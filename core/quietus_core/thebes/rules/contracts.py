"""Taking, discarding and fulfilling contracts."""

from collections.abc import Iterator
from itertools import combinations

from quietus_core.thebes.catalogue import GOODS, VP, Step
from quietus_core.thebes.play import Play, swapped, without
from quietus_core.thebes.rules.goods import trade, trades
from quietus_core.thebes.state import Post, State
from quietus_core.thebes.steps import SKIP, Command, decision

DECK = "deck"


def draw(play: Play) -> str:
    """A contract from the deck, or a blank if it and the discards are empty."""
    state = play.state
    if not state.deck:
        state.deck, state.discards = tuple(sorted(state.discards)), ()
    if not state.deck:
        return ""
    name = play.pick(state.deck)
    state.deck = without(state.deck, name)
    return name


def refill(play: Play, who: int, slot: int) -> None:
    name = draw(play)
    play.state.display = swapped(play.state.display, slot, name)
    if name:
        play.note("refill", who, contract=name, slot=slot)


def unseat_jocasta(play: Play, name: str) -> None:
    """Have her owner move her, if she stood over this contract."""
    if (post := play.state.posts.get("jocasta")) and post.at == name:
        play.state.posts = {**play.state.posts, "jocasta": Post(post.owner, "")}
        play.first(Step("stand", post.owner, what="jocasta", cause="hero:jocasta"))


def replace_shown(play: Play, who: int, name: str) -> None:
    """Deal with a contract's leaving the display."""
    refill(play, who, play.state.display.index(name))
    unseat_jocasta(play, name)


def deal_unseen(play: Play, who: int, name: str) -> None:
    play.state.houses[who].hand += (name,)
    play.note("draw", who)
    play.note("drawn", who, contract=name)


def _takes(state: State, step: Step) -> Iterator[Command]:
    yield from (("take", name) for name in state.display if name)
    if state.deck or state.discards:
        yield "take", DECK


@decision("take", _takes, repeats=True)
def take(play: Play, step: Step, command: Command) -> None:
    house, name = play.state.houses[step.who], command[1]
    if name == DECK:
        deal_unseen(play, step.who, draw(play))
    else:
        house.hand = (*house.hand, name)
        play.note("take", step.who, contract=name, slot=play.state.display.index(name))
        replace_shown(play, step.who, name)
    if len(house.hand) > play.state.catalogue.figures.hand:
        play.first(Step("discard", step.who))


def _discards(state: State, step: Step) -> list[Command]:
    return [("discard", name) for name in state.houses[step.who].hand]


@decision("discard", _discards, optional=False)
def discard(play: Play, step: Step, command: Command) -> None:
    house = play.state.houses[step.who]
    house.hand = without(house.hand, command[1])
    play.state.discards += (command[1],)
    play.note("discard", step.who, contract=command[1])


def _deals(state: State, step: Step) -> Iterator[Command]:
    yield from _takes(state, step)
    yield from trades(state, step)


@decision("deal", _deals, repeats=True)
def deal(play: Play, step: Step, command: Command) -> None:
    (take if command[0] == "take" else trade)(play, step, command)


@decision("caravan", _deals)
def caravan(play: Play, step: Step, command: Command) -> None:
    if command[0] == "trade" and step.n > 1:
        play.first(step._replace(kind="trade", n=step.n - 1))
    deal(play, step, command)


def within_reach(state: State, who: int) -> tuple[str, ...]:
    """The contracts that a house may fulfil, if it can pay."""
    shown = state.post_of("jocasta", who)
    return (*state.houses[who].hand, shown) if shown else state.houses[who].hand


def lacking(state: State, who: int, name: str) -> dict[str, int]:
    """The goods that a house still needs for a contract."""
    purse, needs = state.houses[who].purse, state.catalogue.contracts[name].needs
    return {good: n - purse[good] for good, n in needs if n > purse[good]}


def fulfilments(state: State, who: int, discount: int = 0) -> Iterator[Command]:
    """Each names the contract, and then the goods that are not paid."""
    purse = state.houses[who].purse
    for name in within_reach(state, who):
        contract = state.catalogue.contracts[name]
        if not discount:
            if all(purse[good] >= n for good, n in contract.needs):
                yield "fulfil", name
            continue
        goods = sorted(contract.goods, key=GOODS.index)
        for waived in dict.fromkeys(combinations(goods, min(discount, len(goods)))):
            if all(purse[good] >= n - waived.count(good) for good, n in contract.needs):
                yield "fulfil", name, *waived


def _bargains(state: State, step: Step) -> Iterator[Command]:
    # The player is asked even if they can pay for none, or rivals would learn that they cannot.
    if within_reach(state, step.who):
        yield from fulfilments(state, step.who, step.n)
        yield SKIP


@decision("bargain", _bargains)
def fulfil(play: Play, step: Step, command: Command) -> None:
    who, (_, name, *waived) = step.who, command
    house, contract = play.state.houses[who], play.state.catalogue.contracts[name]
    play.note("fulfil", who, contract=name)
    for good, n in contract.needs:
        play.pay(who, good, n - waived.count(good))
    house.fulfilled += (name,)
    play.gain(who, VP, contract.vp, f"contract:{name}")
    play.start(f"contract:{name}", who)
    if name in house.hand:
        house.hand = without(house.hand, name)
    else:
        replace_shown(play, who, name)
