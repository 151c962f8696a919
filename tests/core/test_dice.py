import re
from collections import Counter
from pathlib import Path

import pytest

from quietus_core.dice import OutOfDice, ScriptedDice, SeededDice, commitment, draw

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_the_documented_vectors_hold():
    page = PAGE.read_text()
    rows = re.findall(r"^\| `quietus` \| (\d+) \| ([\d, ]+) \|$", page, re.MULTILINE)
    assert len(rows) == 3
    for sides, faces in rows:
        assert ", ".join(str(draw("quietus", n, int(sides))) for n in range(8)) == faces
    assert commitment("quietus") in page


def test_dice_carry_on_from_any_draw():
    whole, rest = SeededDice("seed"), SeededDice("seed", first=5)
    faces = [whole.roll() for _ in range(10)]
    assert [rest.roll() for _ in range(5)] == faces[5:]
    assert whole.draws == [(6, face) for face in faces]


def test_every_face_is_about_as_likely():
    counts = Counter(draw("seed", n, 6) for n in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # χ², p = 0.001


def test_a_number_that_would_be_unfair_is_hashed_again():
    sides = 3 * 2**254
    faces = [draw("seed", n, sides) for n in range(3000)]
    assert 900 < sum(face <= 2**254 for face in faces) < 1100, "With bias it would be 1,500."


def test_scripted_dice_refuse_to_run_out_or_show_a_missing_face():
    with pytest.raises(OutOfDice):
        ScriptedDice([]).roll()
    with pytest.raises(ValueError, match="cannot show 7"):
        ScriptedDice([7]).roll()
