"""Games with cards of the tests' own, so that tuning the shipped ones changes nothing here."""

import pytest

from quietus_core.champions import GAME
from quietus_core.champions.cards.catalogue import Catalogue
from tests.client.tui.conftest import connect, host, plain_settings, stack, terminal
from tests.support.terminal import LARGE

__all__ = ["connect", "host", "plain_settings", "stack", "terminal"]


def card(name, kind, group, text="", faction="encounter", **figures):
    printed = {"name": name, "type_code": kind, "set_code": group, "faction_code": faction}
    return printed | {"text": text} | figures


def hero(code, text):
    """Its whole deck is one attack, so every hand is the same."""
    name, body = code.title(), {"faction": "hero", "health": 30, "hand_size": 4}
    powers = {"attack": 2, "thwart": 2, "defense": 1, "back_link": f"{code}-home"}
    jab = {"faction": "hero", "cost": 1, "resource_energy": 1, "quantity": 40}
    blow = "Hero Action (attack): Deal 3 damage to an enemy."
    return {
        code: card(name, "hero", code, text, **body, **powers),
        f"{code}-home": card(f"Plain {name}", "alter_ego", code, recover=3, **body),
        f"{code}-jab": card("Jab [/b]", "event", code, blow, **jab),
    }


def villain(code):
    name, figures = code.title(), {"health": 14, "attack": 3, "scheme": 1}
    plot = {"threat": 30, "escalation_threat": 1}
    gust = "When Revealed: Place 1 threat on the main scheme."
    return {
        f"{code}-1": card(name, "villain", code, "Stalwart.", stage="I", **figures),
        f"{code}-2": card(name, "villain", code, stage="II", **figures),
        f"{code}-plot": card("The Plot", "main_scheme", code, **plot),
        f"{code}-gust": card("Gust", "treachery", code, gust, boost=1, quantity=6),
        f"{code}-gale": card("Gale", "treachery", code, gust, boost=2, quantity=6),
    }


CARDS = {
    **hero("wren", "Interrupt: When you would take damage, prevent 1 of that damage."),
    **hero("lark", "Interrupt: When the villain attacks you, draw 1 card."),
    **villain("ogre"),
    **villain("troll"),
    "spare": card("Spare", "resource", "", faction="bold", resource_wild=1),
}


@pytest.fixture(autouse=True)
def own_cards(monkeypatch):
    catalogue = Catalogue([{"cards": CARDS}])
    monkeypatch.setattr(GAME, "_catalogue", lambda: catalogue)
    shipped = vars(GAME).pop("info", None)
    yield
    vars(GAME).pop("info", None)
    vars(GAME).update({"info": shipped} if shipped else {})


@pytest.fixture
def solo(host, terminal):
    """Ada's screen, once she has given these commands."""

    async def solo(*commands, size=LARGE, **options):
        ada = await host("champions", {"heroes": "wren", **options}, roles=["p1"], seed="a")
        await ada.start()
        for command in commands:
            await ada.act("p1", command)
        screen = await terminal(ada, size)
        await screen.until(lambda: screen.app.screen.query("Sheet") and screen.renderer.offered)
        return screen

    return solo
