"""The auction, with all that a third party's game can ask of the browser.

The host picks the coins, and whether copper counts double. A raise is paid with one or two coins,
and never with copper alone. The game brings its own board, cover and picker for a seat's motto.
"""

from pathlib import Path

import msgspec
from auction import Auction

from quietus_core.bots import RandomBot
from quietus_core.game import Choice, Event, Option, Refused, Setup, Vary

WORTH = {"gold": 5, "silver": 3, "copper": 1}
COINS = tuple((coin, coin.title()) for coin in WORTH)
DEFAULTS = {"double": False, "coins": ["gold", "silver"]}


class Market(Auction):
    info = msgspec.structs.replace(
        Auction.info,
        name="market",
        title="Market",
        options=(
            Option("double", "Copper counts double", "", "flag"),
            Option("coins", "Coins", "", "several", ("gold", "silver"), COINS, (2, 3)),
        ),
        bots={"random": RandomBot},
        default_bot="random",
        static=Path(__file__).parent / "market_static",
    )

    def prepare(self, asked, today):
        shown = {name: asked.get(name, default) for name, default in DEFAULTS.items()}
        setup = super().prepare({key: asked[key] for key in asked.keys() - shown.keys()}, today)
        return Setup(setup.options | shown, shown, seats=setup.seats)

    def apply(self, state, role, command, dice):
        verb, _, payment = command.partition(" ")
        if verb != "raise" or state["asked"] or role not in self.waiting(state):
            return super().apply(state, role, command, dice)
        coins = payment.split()
        if coins == ["copper"] or not 1 <= len(coins) <= 2 or set(coins) - set(state["coins"]):
            raise Refused("illegal", "Pay with one or two coins, and not with copper alone.")
        worth = WORTH | {"copper": 1 + state["double"]}
        pot = state["pot"] + sum(worth[coin] for coin in coins)
        return state | {"pot": pot}, [Event("raise", "The pot grows.")]

    def choices(self, state, role):
        best = max(state["coins"], key=WORTH.get)
        among = tuple(pair for pair in COINS if pair[0] in state["coins"])
        paid = Choice(
            f"raise {best}", f"Raise with {best}", vary=Vary("raise", among, 1, 2, (best,))
        )
        return [paid if each.command == "raise" else each for each in super().choices(state, role)]


GAME = Market()
