"""What a guided game says at each kind of decision."""

from quietus_client.games.champions.decision import Decision

_LESSONS = {
    "mulligan": "Bring the villain's ♥ to 0 before the scheme's ▲ fills. Arrows read the cards. "
    "This hand will do: press e.",
    "alter_ego": "As an alter-ego you can heal, but the villain schemes. Press f, then enter, to "
    "become a hero and fight.",
    "play": "Cards with a thick green edge can be played. Pick one with enter or its number.",
    "pay": "You pay by discarding other cards, marked PAY. Enter accepts them; p picks others.",
    "powers": "Your hero and each ally act once a round: a attacks, and t thwarts, which removes ▲.",
    "end": "The line under the villain shows what it may do next. Press e twice to end your turn.",
    "discard": "Discard what you do not want. You then draw a full hand, and your cards ready.",
    "defend": "A defending hero takes less damage, but stays exhausted for your next turn. An ally "
    "takes it all.",
    "window": "A card of yours can react now. Use it, or press e to pass.",
    "minion": "A minion acts against you each round until you defeat it. Press i on it to read it.",
    "side": "A side scheme hinders you until its ▲ is thwarted away.",
    "on": "Keep ▲ low and your ♥ high, and hit the villain with the rest. h gives a hint; u undoes.",
}
_GUIDED_ROUNDS = 3


def lesson(decision: Decision) -> str:
    return _LESSONS.get(_topic(decision), "") if decision.game["round"] <= _GUIDED_ROUNDS else ""


def _topic(decision: Decision) -> str:
    game, player = decision.game, decision.game["players"][decision.role]
    if decision.narrowed:
        return "pay" if "pay" in decision.narrowed[0].data else ""
    if decision.kind != "turn":
        return decision.kind
    if game["round"] > 1:
        return "minion" if player["minions"] else "side" if game["side"] else "on"
    if player["form"] == "alter_ego" and not player["flipped"]:
        return "alter_ego"
    kinds = {choice.data["kind"] for choice in decision.choices}
    if "play" in kinds and not game["tally"].get(f"played {decision.role}"):
        return "play"
    return "powers" if kinds & {"attack", "thwart"} else "end"
