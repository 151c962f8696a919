"""When `quietus play` lets the player pick a hero and a villain."""

import pytest

from tests.client.test_surroundings import ON_ONE_TERMINAL


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ((), "Start the game"),
        (("--players", "4"), "Start the game"),
        (("--tutorial",), "Keep your hand"),
        (("--option", "expert=on"), "Keep your hand"),
        (("--plain",), "opening hand"),
    ],
)
async def test_the_ui_opens_the_lobby_unless_the_game_is_spelled_out(
    launch, monkeypatch, flags, shown
):
    monkeypatch.setenv("TERM", "xterm")
    game = await launch("play", "--game", "champions", *flags, **ON_ONE_TERMINAL)
    await game.expect(shown)
