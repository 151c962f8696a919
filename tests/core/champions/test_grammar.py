"""Every piece of the grammar, shown by what a card that uses it does."""

import pytest

from quietus_core.champions.text import parser
from tests.core.champions.sayings import (
    abilities,
    conditions,
    costs,
    departures,
    effects,
    enemies,
    keywords,
    moments,
    readings,
    sentences,
    standing,
    targets,
    tokens,
    triggers,
)

SUBJECTS = (keywords, standing, abilities, effects, tokens, enemies, targets, conditions, moments)
SUBJECTS += (triggers, costs, sentences, departures, readings)
SCENES = [scene for subject in SUBJECTS for scene in subject.SCENES]


def test_some_card_uses_each_piece_and_each_keyword(monkeypatch):
    used, read = set(), parser.tree

    def noting(words):
        tree = read(words)
        used.update(each.data for each in tree.iter_subtrees())
        used.update(word.value for word in words)
        return tree

    monkeypatch.setattr(parser, "tree", noting)
    parser._parsed.cache_clear()
    for scene in SCENES:
        scene.state()
    rules = parser.grammar().rules
    named = [rule for rule in rules if rule.alias or not rule.options.expand1]
    pieces = {str(rule.alias or rule.origin.name) for rule in named}
    words = {
        rule.expansion[0].name.lower()
        for rule in rules
        if rule.origin.name in ("plain_keyword", "counted_keyword")
    }
    assert {piece for piece in pieces | words if piece[0] != "_"} - used == set()


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: str(scene)[:70])
def test_a_card_does_what_it_says(scene):
    assert len(scene.file["expect"]) > 1 or scene.file["expect"]["refused"]
    assert scene.failures() == []
