"""Renegades have names for people, and ids for programs."""

import re

from quietus_core.assassins import GAME
from quietus_core.assassins.names import given_name
from tests.core.assassins.rules.pictures import position
from tests.core.assassins.rules.test_whole_games import played


def test_names_are_short_and_distinct():
    names = [given_name(f"r{number}") for number in range(1, 400)]
    assert len({name.lower() for name in names}) == len(names)
    assert max(map(len, names[:78])) <= 6 and len({name[0] for name in names[:26]}) == 26


def test_no_sentence_label_or_forecast_shows_an_id():
    texts = [event.text for _, _, events in played(1) for event in events]
    for state, _, _ in played(1)[:-1:9]:
        for choice in GAME.choices(state, GAME.waiting(state)[0]):
            texts += [choice.label, *(line["text"] for line in choice.data["forecast"])]
    # Column r has squares that are spelled like ids.
    ids = re.compile(r"(?<! to)(?<! on)(?<! at) r\d+\b")
    assert [text for text in texts if ids.search(text)] == []
    assert any("Autogun cultist Arrek" in text for text in texts)


def test_a_name_stands_for_its_id_in_commands_and_questions():
    game = position("V> . m> g>")
    assert game.figure("r2")["name"] == "Bexa"
    assert game.ask("why vindicare attack Arrek")["choice"]["command"] == "shoot r1"
    assert game.ask("sight ARREK") == game.ask("sight r1")
    assert game.refusal("vindicare fight bexa").startswith("Autogun cultist Bexa is not adjacent")
    assert game.play("vindicare primaris Arrek").told("tactic")[0]["target"] == "r1"
