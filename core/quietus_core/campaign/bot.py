"""The default bot. It gives each choice a score from the view, and takes the best."""

from quietus_core.campaign.strategy import Strategy
from quietus_core.campaign.terms import REFEREE, SIDES, STEWARD
from quietus_core.game import Choice, Move, Role, Turn, View


class CommanderBot:
    """Commands either side, referees, and as a player leaves its battles to the dice.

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


def _referee(view: View) -> Move:
    if view["phase"] == "pairing":
        sides = [player["side"] for player in view["players"].values()]
        if len(view["pairings"]) < min(map(sides.count, SIDES)):
            return Move(REFEREE, "autopair", "Everyone should get a battle.")
        return Move(REFEREE, "announce", "Everyone who can be paired is.")
    for key, battle in sorted(view["battles"].items()):
        if battle["status"] in ("disputed", "referred"):
            return Move(REFEREE, f"roll {key}", "The dice favour neither player.")
    return Move(REFEREE, "tally", "Every battle has its result.")


def _player(role: Role, choices: list[Choice]) -> Move:
    for choice in choices:
        if choice.data["kind"] == "confirm":
            return Move(role, choice.command, "There is no reason to doubt the report.")
    roll = next(choice for choice in choices if choice.data.get("result") == "roll")
    return Move(role, roll.command, "A bot has no miniatures, so the dice should decide.")
