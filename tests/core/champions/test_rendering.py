"""A compiled card, put back into words from its nodes."""

from msgspec.structs import replace

from quietus_core.champions.cards.catalogue import shipped
from quietus_core.champions.text.rendering import effects, faces, references, render
from quietus_core.champions.text.rewriting import heads
from tests.core.champions.test_compiler import compiled
from tests.core.champions.test_grammar import SCENES


def test_it_says_who_when_how_often_and_at_what_cost():
    face = compiled(
        "Retaliate 2.\nYou get +1 ATK while you are in hero form.\nHero Response (attack): After "
        "you defend, exhaust Gizmo → deal 2 damage to a [[Fiend]] minion. (Limit once per round.)"
        "\nJuggle {0}.",
        "upgrade",
    )
    blind = replace(face, text="", abilities=[replace(each, text="") for each in face.abilities])
    assert render(blind) == [
        "Keywords: retaliate 2.",
        "Constantly: you get +1 ATK while you are in hero form.",
        "After you defend (optional, only in hero form, counts as your identity's attack, once per "
        "round). Cost: exhaust this card. Effect: deal 2 damage to 1 chosen minion [with the "
        "“fiend” trait].",
        "Not understood: Juggle {0}.",
    ]


def test_every_node_of_every_card_renders_and_every_wording_is_used():
    cards = [shipped().face(code) for code in shipped().records]
    cards += [face for scene in SCENES for face in scene.state().content.faces.values()]
    used = {"by_hand"}
    for face in cards:
        said = render(face)
        assert len(said) >= len(face.abilities) + len(face.grants) + len(face.rules)
        assert not [line for line in said if "['" in line]
        parts = [[each.effect, each.costs, each.trigger] for each in face.abilities]
        used |= heads([parts, face.grants, list(face.rules.values())]) | set(face.rules)
    tables = (references.TARGETS, references.QUALIFIERS, references.AMOUNTS, references.CONDITIONS)
    worded = {head for table in (*tables, effects.EFFECTS, faces.HAPPENINGS) for head in table}
    assert worded - used == set()
