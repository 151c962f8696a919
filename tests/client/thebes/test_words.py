"""The Seven Gates' sentences and choices for the line-by-line client."""

import re

import pytest

from quietus_client import RequestError
from quietus_client.access.joining import asked_roles
from quietus_client.table.drawing import draw_table
from quietus_client.table.event_text import named
from quietus_client.typed.choices import list_choices


async def test_a_player_named_after_another_house_is_told_from_it(host):
    owl = await host("thebes", {"houses": "2"}, roles=["p1"], name="Owl")
    await owl.request("seat_bot", roles=["p2"], bot="random")
    await owl.start()
    await owl.until(lambda view: "game" in view)
    assert named("Lion's archon passes Owl.", owl.view) == "Owl (Lion)'s archon passes Owl."
    assert named("p1", owl.view) == "Owl (Lion)"
    assert not re.search(r"\bp[12]\b", draw_table(owl.view))


async def test_a_role_answers_to_the_name_on_the_screen(host):
    ada = await host("thebes", {"houses": "2"}, roles=["p1"])
    assert asked_roles("owl, LI p2", ada) == ["p2", "p1"]
    with pytest.raises(RequestError, match=r"The roles are: p1 \(Lion\), p2 \(Owl\)\."):
        asked_roles("serpent", ada)


async def test_an_abridged_list_holds_every_place_and_no_other(host):
    ada = await host("thebes", {"houses": "1"}, roles=["p1"], seed="a")
    await ada.start()
    await ada.until(lambda view: "game" in view)
    places = [choice for choice in await ada.choices("p1") if choice.data["kind"] == "place"]
    [line] = list_choices("thebes", places, in_full=False)
    dice, spaces = re.fullmatch(r"  place: (.*), then one of (.*) \(.*\)", line).groups()
    listed = {f"place {die} {space}" for die in dice.split(" or ") for space in spaces.split(", ")}
    assert listed == {choice.command for choice in places}
    explained = list_choices("thebes", places, in_full=True)
    assert all(each.data["summary"] in said for each, said in zip(places, explained, strict=True))
