"""One player pays 5 in coins, twice, each time at a prompt. It has every newer kind of option."""

from quietus_core.bots import RandomBot
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Option,
    Outcome,
    Prompt,
    Refused,
    RoleInfo,
    Setup,
    Vary,
)

COINS = {"gold": 5, "silver": 3, "copper": 2}
WARES = (("silk", "Fine silk"), ("salt", "Sea salt"), ("tea", "Green tea"))


class Shop:
    info = GameInfo(
        name="shop",
        title="Shop",
        summary="Pay twice.",
        version=1,
        options=(
            Option("haggle", "Haggling", "Whether to.", "flag", False),
            Option("wares", "Wares", "On sale.", "several", ("silk",), WARES, (1, 2)),
        ),
        bots={"random": RandomBot},
        default_bot="random",
        rules=lambda: __doc__,
        prompts=lambda paid: (
            {"buyer": Prompt(f"bill {len(paid)}", "Pay 5?")} if len(paid) < 2 else {}
        ),
    )

    def prepare(self, asked, today):
        options = {"haggle": False, "wares": ["silk"], **asked}
        return Setup(options, options)

    def roles(self, options):
        return {"buyer": RoleInfo("Buyer")}

    def start(self, options, dice):
        return [], []

    def apply(self, paid, role, command, dice):
        coins = command.split()[1:]
        if sum(COINS.get(coin, 0) for coin in coins) < 5:
            raise Refused("illegal", "That is too little.")
        return [*paid, " ".join(coins)], [Event("paid", "Paid.")]

    def waiting(self, paid):
        return ["buyer"] if len(paid) < 2 else []

    def choices(self, paid, role):
        vary = Vary("pay", tuple((coin, f"{coin.title()} coin") for coin in COINS), 1, 2, ("gold",))
        return [Choice("pay exactly gold", "Pay", vary=vary), Choice("give gold", "Give gold")]

    def ask(self, paid, roles, question):
        raise Refused("bad_request", "This game answers no questions.")

    def view(self, paid, roles):
        return {"paid": paid}

    def outcome(self, paid):
        return None if self.waiting(paid) else Outcome("won", "All is paid.", scores={"buyer": 2.5})

    def dump(self, paid):
        return {"paid": paid}

    def load(self, options, data, version):
        return data["paid"]


GAME = Shop()
