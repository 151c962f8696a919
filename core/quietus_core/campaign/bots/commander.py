"""The campaign's bots. Neither vouches for a battle, since a bot saw none."""

from quietus_core.campaign.bots.strategy import Strategy
from quietus_core.campaign.terms import REFEREE, SIDES, STEWARD
from quietus_core.game import Choice, Move, Role, Turn, View

_WITH_THE_REFEREE = ("disputed", "referred")


class CommanderBot:
    """Gives each choice a score from the view, and takes the best.

    As a player it agrees to dice, and leaves any other report to the referee.
    It runs no missions, so in the steward's seat it can only leave the battles to the referee.
    """

    def choose(self, turn: Turn) -> Move:
        role = min(turn.roles, key=lambda role: role == STEWARD)
        view, choices = turn.view, turn.choices(role)
        if role == REFEREE:
            return _referee(view)
        if role == STEWARD:
            refer = next(choice for choice in choices if choice.data["kind"] == "refer")
            return Move(role, refer.command, "This bot cannot run missions.")
        if view["phase"] == "battles":
            return _player(role, choices)
        if view["phase"] == "muster" and role in view["players"]:
            armies = [choice for choice in choices if choice.data["kind"] == "army"]
            if "army" not in view["players"][role]:
                return Move(role, turn.random.choice(armies).command, "Any army will do.")

        side = next(side for side in SIDES if view["teams"][side]["commander"] == role)
        strategy = Strategy(view, side)
        turn.random.shuffle(choices := list(choices))
        judged = [(strategy.judge(choice), choice) for choice in choices]
        (_, reason), best = max(judged, key=lambda entry: entry[0][0])
        return Move(role, best.command, reason)


class HaphazardBot:
    """Picks at random, but neither invents a battle's result nor changes one."""

    def choose(self, turn: Turn) -> Move:
        role = turn.random.choice(turn.roles)
        choices = [choice for choice in turn.choices(role) if not _vouches(turn.view, choice)]
        return Move(role, turn.random.choice(choices).command, "Picked at random.")


def _vouches(view: View, choice: Choice) -> bool:
    match choice.data["kind"]:
        case "report" | "confirm" | "settle":
            return bool(choice.data["result"] != "roll")
        case "roll":
            return view["battles"][choice.data["battle"]]["status"] not in _WITH_THE_REFEREE
    return False


def _referee(view: View) -> Move:
    if view["phase"] == "pairing":
        sides = [player["side"] for player in view["players"].values()]
        if len(view["pairings"]) < min(map(sides.count, SIDES)):
            return Move(REFEREE, "autopair", "Everyone should get a battle.")
        return Move(REFEREE, "announce", "Everyone who can be paired is.")
    for key, battle in sorted(view["battles"].items()):
        if battle["status"] in _WITH_THE_REFEREE:
            return Move(REFEREE, f"roll {key}", "The dice favour neither player.")
    return Move(REFEREE, "tally", "Every battle has its result.")


def _player(role: Role, choices: list[Choice]) -> Move:
    for choice in choices:
        if choice.data["kind"] == "confirm" and choice.data["result"] == "roll":
            return Move(role, choice.command, "The dice favour neither player.")
        if choice.data["kind"] == "dispute":
            why = "Confirm only a result that you saw. Otherwise the referee should settle it."
            return Move(role, choice.command, why)
    roll = next(choice for choice in choices if choice.data.get("result") == "roll")
    return Move(role, roll.command, "If the battle cannot be fought, the dice can decide it.")
