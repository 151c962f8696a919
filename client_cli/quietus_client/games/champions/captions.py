"""The lines under the hand: what is asked, what a pick would do, and what the enemy may do."""

from rich.text import Text

from quietus_client.games.champions import card_text, names
from quietus_client.games.champions.decision import PASS_PHASE, Decision, short_label
from quietus_client.table.option_text import how_many
from quietus_client.tui.styled_text import (
    AMBER,
    ASH,
    GREEN,
    HEADING,
    RED,
    counted,
    percent,
    spaced,
    styled,
)
from quietus_core.game import View

_PAYING = "You pay with the cards marked PAY. Enter accepts them, and p picks others."
_HOW = {
    "mulligan": "e to keep them",
    "form": "f to change form",
    "use": "enter on a lit card to use it",
    "attack": "a to attack",
    "thwart": "t to thwart",
    "recover": "w to recover",
    "end": "e twice to end your turn",
    "discard": "e when you are ready",
    "pass": "e to pass",
}


def _span(ends: list[int]) -> str:
    return str(ends[0]) if ends[0] == ends[1] else f"{ends[0]}-{ends[1]}"


def _chance(chance: float) -> str:
    """An estimate is given in whole points, but is never rounded to none or to all."""
    return percent(round(chance, 2) if 0.01 <= chance <= 0.99 else chance)


def outlook(view: View, odds: View) -> Text:
    """The risks come first, so that a narrow screen never cuts them off."""
    game = view["game"]

    def called(card: str) -> str:
        return names.who(view, card) if card in game["order"] else names.title(game, card)

    risks = [f"{_chance(p)} {called(card)} falls" for card, p in odds["defeat"].items() if p]
    risks += [f"{_chance(odds['completed'])} scheme completed"] * bool(odds["completed"])
    harm = [f"{called(role)} takes {_span(n)}" for role, n in odds["damage"].items() if n[1]]
    harm = [f"{_span(odds['threat'])} threat"] * bool(odds["threat"][1]) + harm
    return spaced(
        [
            *((risk, f"bold {RED}") for risk in risks),
            (", ".join(harm) or "no damage to a hero", AMBER),
            ("0% defeat" * (not risks), ASH),
        ]
    )


def intent(view: View, forecast: View) -> Text:
    """What the enemy is doing, or will do if the turn ends."""
    game = view["game"]
    if now := game.get("activation"):
        power = game["cards"].get(now["enemy"], {}).get(now["kind"], 0)
        verb = "attacks" if now["kind"] == "attack" else "schemes against"
        doing = f"{names.title(game, now['enemy'])} {verb} {names.who(view, now['player'])}"
        boosts = f" + {now['boost']} boost" * bool(now["boost"])
        hidden = f" + {counted(now['boost_cards'], 'face-down boost')}" * bool(now["boost_cards"])
        return styled((f"{doing} for {power}{boosts}{hidden}", f"bold {RED}"))
    if forecast.get("of") == "round":
        unread = (f" · {card_text.BY_HAND} cards not counted" * ("unread" in forecast), ASH)
        return styled(("If you end now, undefended: ", ASH), outlook(view, forecast), unread)
    return styled()


def instruction(decision: Decision) -> str:
    if vary := decision.vary:
        if not decision.selecting:
            return "Tick the cards to pay with, then press e."
        return f"Tick {how_many(vary.least, vary.most)} with enter or a number, then press e."
    if decision.narrowed:
        aimed = any("target" in choice.data for choice in decision.narrowed)
        return "Pick a lit target." if aimed else "Press enter to confirm."
    return {
        "turn": "Play a lit card, use your hero or an ally, or end your turn.",
        "defend": "Pick an answer with ↑ ↓ and enter. Tab goes to the cards.",
        "by_hand": "Point at a card and press enter to change it. Then press e.",
        "look": "Point at a card and press enter to move it. Then press e.",
        "window": "Use a lit card, or pass.",
        "": "It is not your turn, but you may use a lit Action.",
    }.get(decision.kind, "Pick an answer.")


def lesson(view: View, decision: Decision) -> list[Text]:
    """A guided game's lesson, with the keys that it calls for."""
    if not (told := view["game"].get("guide", {}).get(decision.role)):
        return []
    if decision.narrowed:
        paying = "pay" in decision.narrowed[0].data and not decision.varying
        return [styled((_PAYING, GREEN))] * paying
    keys = (_how(decision, kind) for kind in told.get("kinds", ()))
    how = ", or ".join(filter(None, keys))
    text = (names.named(told["text"], view), GREEN)
    return [
        spaced(
            [(f"{told['title']}:", f"bold {GREEN}"), text, (f"Press {how}." * bool(how), HEADING)],
            " ",
        )
    ]


def _how(decision: Decision, kind: str) -> str:
    """The key for a kind of choice. Only the first nine cards of a hand have a number."""
    able = [choice.data for choice in decision.choices if choice.data["kind"] == kind]
    if not able or decision.defences():
        return ""
    if kind != "play":
        return _HOW.get(kind, "")
    card, hand = able[0]["card"], decision.game["hands"][decision.role][:9]
    key = hand.index(card) + 1 if card in hand else "enter on it"
    return f"{key} to play {names.title(decision.game, card)}"


def consequence(view: View, decision: Decision, spot: str, forecast: View) -> Text:
    """What picking a lit spot leads to."""
    found = decision.offers()[spot]
    choice, lead = found[0], ("► ", GREEN)
    if decision.selecting:
        return styled(lead, instruction(decision))
    if decision.varying:
        gives = choice.data["gives"]
        paid = card_text.spelled(kind for card in decision.ticked for kind in gives[card])
        price = card_text.price(choice.data["price"])
        return styled(lead, "Costs ", price, ". The ticked cards give ", paid or "nothing", ".")
    if len(found) > 1:
        verbs = {"form": "change form", "use": "use its ability"}
        kinds = dict.fromkeys(verbs.get(each.data["kind"], each.data["kind"]) for each in found)
        return styled(lead, f"Pick it to {' or '.join(kinds)}.")
    label = short_label(choice) + "".join(choice.label.partition(", paying with")[1:])
    if odds := forecast.get("answers", {}).get(choice.command):
        return styled(lead, card_text.typeset(label), ": ", outlook(view, odds))
    label += ", and carry out its marked line by hand" * ("by_hand" in choice.data)
    if spot == PASS_PHASE:
        label += ": you are not asked about optional cards until it ends"
    elif choice.data.get("kind") == "end":
        left = any(each.data["kind"] in ("attack", "thwart") for each in decision.choices)
        label += ", though you can still attack or thwart" * left
        if forecast.get("of") == "round":
            return styled(lead, label, ". Then expect: ", outlook(view, forecast))
    return styled(lead, card_text.typeset(label), ".")


def defences(view: View, decision: Decision, spot: str, forecast: View) -> dict[str, Text]:
    """By spot, each answer to an attack with its odds. The one pointed at is told in full."""
    found = {}
    for each in decision.buttons():
        odds = forecast.get("answers", {}).get(decision.offers()[each.spot][0].command)
        brief = spaced([(f"  {each.label}", ASH), outlook(view, odds) if odds else ""], ": ")
        pointed = each.spot == spot
        found[each.spot] = consequence(view, decision, spot, forecast) if pointed else brief
    return found


def keys(decision: Decision, spot: str) -> list[tuple[str, str]]:
    choice = decision.choice_at(spot)
    free = not (decision.varying or decision.narrowed)
    kinds = {each.data["kind"] for each in decision.choices} if free else set()
    mutable = any("mute" in each.data for each in decision.offers().get(spot, ()))
    offered = [
        ("a", "attack", "attack" in kinds),
        ("t", "thwart", "thwart" in kinds),
        ("p", "change payment", bool(choice and choice.vary and not decision.varying)),
        ("n", "never ask", mutable),
        ("escape", "back", not free and not decision.selecting),
    ]
    return [(key, does) for key, does, applies in offered if applies]


def muting(game: View, card: str, *, muted: bool) -> str:
    """What has changed once n is pressed on a card that was `muted`, or was not."""
    name = names.title(game, card)
    return (
        f"{name} will ask again." if muted else f"{name} will not ask. Press n on it to undo that."
    )
