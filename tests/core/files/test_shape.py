from typing import Annotated

import pytest
from msgspec import Meta, Struct, field

from quietus_core.files import Mistakes, checked


class Card(Struct):
    code: str
    tired: bool = False
    weight: float = 1
    bonus: Annotated[int, Meta(ge=-3, le=0)] = 0
    source: str = field(default="", name="from")


def test_a_file_that_fits_is_converted():
    written = ["a", {"code": "b", "weight": 2, "bonus": -3, "from": "c"}]
    assert checked(written, list[str | Card]) == ["a", Card("b", False, 2, -3, "c")]


def test_every_misfit_is_named_at_once():
    with pytest.raises(Mistakes) as caught:
        checked([3, {"tired": "no", "weight": float("nan"), "bonus": 1}], list[str | Card], "play")
    assert caught.value.mistakes == [
        "play[1]: this should be text in quotes, not 3.",
        "play[2].code: this key is missing.",
        "play[2].tired: write true or false, without quotes.",
        "play[2].weight: write a number, not nan.",
        "play[2].bonus: write a whole number from -3 to 0, not 1.",
    ]
