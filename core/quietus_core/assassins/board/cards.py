"""The plain data of event cards and tactics: a title, a text and a list of steps.

These structs check shapes and ranges only. `missions.steps` checks that a step makes sense.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_STEPS = 6
LONGEST_RANGE = 100
"""No lane on the largest board is longer."""

Text = Annotated[str, Meta(max_length=400)]


class Step(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What to `do`, to whom (from `who` to `seen`), and how much."""

    do: str
    who: str = ""
    pick: Literal["all", "nearest", "random"] = "all"
    kinds: Annotated[list[str], Meta(max_length=20)] = []
    status: str = ""
    without: str = ""
    within: Annotated[int, Meta(ge=1, le=LONGEST_RANGE)] = 0
    of: str = ""
    seen: bool = False
    kind: str = ""
    amount: Annotated[int, Meta(ge=-99, le=99)] | None = None
    on: str = ""
    dice: Annotated[int, Meta(ge=1, le=9)] = 0
    extra_dice: Annotated[int, Meta(ge=-3, le=5)] = 0
    modifier: Annotated[int, Meta(ge=-3, le=9)] = 0
    wounds: Annotated[int, Meta(ge=1, le=9)] = 1
    range: Annotated[int, Meta(ge=-LONGEST_RANGE, le=LONGEST_RANGE)] = 0
    reroll: bool = False
    title: str = ""
    text: Text = ""

    @property
    def count(self) -> int:
        return 1 if self.amount is None else self.amount


Steps = Annotated[list[Step], Meta(max_length=MOST_STEPS)]


class Card(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`why` ends the sentence of an alert that it raises, and may name the `{target}`."""

    title: str
    text: Text
    steps: Steps
    psychic: bool = False
    why: str = ""


class Tactic(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """With `aim = "target"`, the user names a renegade in sight within `range`."""

    title: str
    text: Text
    steps: Steps
    aim: Literal["none", "target", "direction"] = "none"
    range: Annotated[int, Meta(ge=1, le=LONGEST_RANGE)] = 6
    why: str = ""
