"""The assassins' scenery, effects and sounds."""

from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.web.assassins import forecast, order, pixel, solo_table, token
from tests.web.visitors import sit

KENNELS = (files("quietus_core.assassins") / "content/missions/kennels.toml").read_text("utf-8")
MARKUP = "<img src=x>[red]"

_LOOKS_AND_SOUNDS = """async (game) => {
  const { lookOf } = await import("./games/assassins/scenery/scenery.js");
  const { effectOf } = await import("./games/assassins/effects/effects.js");
  const { perform } = await import("./games/assassins/effects/strokes.js");
  const { sound } = await import("./games/assassins/effects/sound.js");
  const kinds = Object.keys(game.content.figures);
  for (const kind of kinds) game.figures[kind] ??= { kind };
  const events = [
    ...kinds.flatMap((id) => ["shoot", "fight"].map((how) => ({ type: "attack", id, how }))),
    { type: "attack", how: "mind-spike" },
    ...Object.keys(game.content.tactics).map((tactic) => ({ type: "tactic", tactic })),
    ...["shoot", "fight", "bio-meltdown", "mind-spike", "infighting"].map(
      (cause) => ({ type: "death", id: "r1", cause })),
    ...["drask", "callidus"].map((id) => ({ type: "death", id, cause: "shoot" })),
  ];
  const [pictures, sounds, peaks] = [[], [], []];
  for (const { strokes, voices } of events.map((event) => effectOf(game, event))) {
    pictures.push(perform(strokes, { x: 0, y: 0 }, { x: -120, y: 0 }, 1).innerHTML);
    sounds.push(JSON.stringify(voices));
    const audio = new OfflineAudioContext(1, 11025, 22050);
    sound(audio, voices, 1);
    const samples = (await audio.startRendering()).getChannelData(0);
    peaks.push(samples.reduce((peak, each) => Math.max(peak, Math.abs(each)), 0));
  }
  return { rooms: Object.values(game.content.rooms).map(lookOf), pictures, sounds, peaks };
}"""

_RECORD = """() => {
  window.played = { voices: 0, strokes: 0, moving: 0 };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { played.voices++; start.call(this, when); };
  const board = document.querySelector("svg.camera");
  new MutationObserver(() => {
    played.strokes += board.querySelectorAll(".effect .stroke").length;
    played.moving += board.querySelectorAll(".effect .moving").length;
  }).observe(board, { childList: true, subtree: true });
}"""


async def test_each_room_attack_tactic_and_death_has_its_own_look_and_sound(server, visit):
    wire = await solo_table(server)
    page = await sit(visit, server, wire)
    found = await page.evaluate(_LOOKS_AND_SOUNDS, wire.view["game"])
    assert len(set(found["rooms"]) - {"chamber"}) == 12
    assert len(set(found["pictures"])) == len(set(found["sounds"])) == len(found["peaks"]) == 32
    assert all(0.01 < peak < 0.6 for peak in found["peaks"]), found["peaks"]


@pytest.mark.slow
async def test_effects_obey_the_wish_for_silence_and_stillness(server, visit):
    wire = await solo_table(server, mission="tutorial")
    await wire.act("callidus", "move e3")
    pages = [
        await sit(visit, server, wire, speed="Fast", reduced_motion=motion)
        for motion in ("no-preference", "reduce")
    ]
    await pages[1].evaluate("import('./storage.js').then((m) => m.remember('effects', false))")
    for page in pages:
        await page.evaluate("import('./storage.js').then((m) => m.remember('sound', false))")
        await expect(order(page, "fight r1")).to_be_enabled()
        await page.keyboard.press("2")
        await page.evaluate(_RECORD)
    await pages[0].evaluate("import('./storage.js').then((m) => m.remember('effects', true))")
    await wire.act("callidus", "fight r1")
    for page, lively in zip(pages, (True, False), strict=True):
        await expect(token(page, "r1")).to_have_count(0)
        played = await page.evaluate("played")
        assert played["strokes"]
        assert bool(played["voices"]) == bool(played["moving"]) == lively


@pytest.mark.slow
async def test_an_owners_kinds_and_tactics_are_drawn_and_their_text_stays_text(server, visit):
    mission = KENNELS.replace('"Hound"', f'"{MARKUP}"').replace('"Red rush"', f'"{MARKUP}"')
    wire = await solo_table(server, mission=mission)
    game = wire.view["game"]
    page = await sit(visit, server, wire, speed="Fast")
    await expect(token(page, "r1").locator(".letter")).to_have_text(
        game["content"]["figures"]["hound"]["letter"]
    )
    await page.mouse.move(*await pixel(page, game["figures"]["r1"]["at"]))
    await expect(forecast(page)).to_contain_text(f"{MARKUP} Arrek")
    await expect(forecast(page)).to_contain_text("Has no gun")

    await page.evaluate(_RECORD)
    await page.keyboard.press("3")
    await expect(order(page, "omegon")).to_have_text(f"{MARKUP} ×1")
    await expect(order(page, "omegon")).to_be_enabled()
    await page.keyboard.press("o")
    await expect(forecast(page).locator(".primary")).to_be_enabled()
    await page.keyboard.press("Enter")
    await expect(order(page, "omegon")).to_have_text(f"{MARKUP} ×0")
    assert (await page.evaluate("played"))["strokes"]
    await expect(page.locator("img[src=x]")).to_have_count(0)
