"""Chooses the captions, badges and keys that go with what is pointed at."""

from collections.abc import Callable
from dataclasses import replace

from quietus_client.games.champions import captions, cards, names
from quietus_client.games.champions.blocks import Block
from quietus_client.games.champions.decision import Decision
from quietus_client.games.champions.layout import Scene
from quietus_client.tui.styled_text import AMBER, ASH, GREEN, styled
from quietus_core.game import Role, View


def is_muted(game: View, role: Role, card: str) -> bool:
    return names.code(game, card) in game["settings"].get(role, {}).get("muted", ())


def captioned(scene: Scene, answer: Callable[[str], View], *, own: bool, side: bool) -> Scene:
    """`own` says that the card pointed at is the player's, and `side` that it is shown enlarged."""
    view, decision, spot = scene.view, scene.decision, scene.cursor
    forecast = answer("forecast") if decision and _needs_forecast(decision, spot) else {}
    scene = replace(scene, intent=captions.intent(view, forecast), keys=[("i", "enlarge")])
    if decision and decision.by_hand:
        return _by_hand(scene, decision, side=side)
    if scene.role in view["game"].get("by_hand", ()):
        scene.keys.insert(0, ("b", "by hand"))
    if decision:
        word = "PICKED" if decision.selecting else "PAY"
        scene.badges = {decision.source: "USING"} | dict.fromkeys(decision.paying(spot), word)
        scene.keys = captions.keys(decision, spot) + scene.keys
        if side or spot == decision.first_spot() or ":" in spot:
            scene.lesson = captions.lesson(view, decision)
    if decision and spot in decision.defences():
        scene.answers = captions.defences(view, decision, spot, forecast)
        return scene
    scene.caption = _verdict(scene, forecast, answer if own else lambda _: {})
    if spot and not spot.startswith("do:"):
        if is_muted(view["game"], scene.role, spot):
            scene.caption.append(styled(("This card never asks. Press n to be asked again.", ASH)))
        if not side:
            scene.caption.append(cards.summary(view["game"], spot))
    return scene


def _needs_forecast(decision: Decision, spot: str) -> bool:
    """A forecast is dear, so it waits until a defence or the end of the turn is in question."""
    lesson = decision.game.get("guide", {}).get(decision.role, {})
    kinds = [each.data["kind"] for each in decision.offers().get(spot, ())]
    return decision.kind == "defend" or "end" in (*kinds, *lesson.get("kinds", ()))


def _by_hand(scene: Scene, decision: Decision, *, side: bool) -> Scene:
    game, spot = scene.view["game"], scene.cursor
    if decision.kind == "by_hand":
        scene.badges = dict.fromkeys(decision.subjects, "BY HAND")
    scene.keys = [("B", "decks and piles"), ("u", "undo"), *scene.keys]
    if spot in decision.offers():
        scene.caption = [captions.consequence(scene.view, decision, spot, {})]
    elif spot:
        lead = styled(("► ", GREEN), f"Enter changes or moves {names.title(game, spot)}.")
        scene.caption = [lead, *[cards.summary(game, spot)] * (not side)]
    return scene


def _verdict(scene: Scene, forecast: View, answer: Callable[[str], View]) -> Block:
    """What enter would do, or why it would do nothing."""
    view, decision, spot = scene.view, scene.decision, scene.cursor
    if decision and spot in decision.offers():
        return [captions.consequence(view, decision, spot, forecast)]
    if decision and spot in decision.sources():
        return [styled(("Pick it to change whether you pay with it.", AMBER))]
    if decision and (decision.narrowed or decision.varying):
        return [styled((f"Not this one. {captions.instruction(decision)}", AMBER))]
    if decision and decision.defences():
        return [styled(("This cannot defend. Enter goes back to the answers.", AMBER))]
    why = answer(f"why {spot}").get("why")
    return [styled((f"× {names.named(why, view)}", AMBER))] if why else []
