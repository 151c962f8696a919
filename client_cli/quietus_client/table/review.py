"""The server's review of a finished game, and its words. They are not yet safe to print."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct

from quietus_client.sdk.client import Client
from quietus_client.text import counted

NO_TURNING_POINT = "No single moment turned this game by more than the margin of error."
_POLL_SECONDS = 1


class Point(Struct, frozen=True):
    seq: int
    chance: float
    margin: float

    def __str__(self) -> str:
        return f"{self.chance:.0%} ± {100 * self.margin:.0f}"


class TurningPoint(Struct, frozen=True):
    """`seq` is the position from which to try again."""

    seq: int
    change: float
    decisions: float
    luck: float
    kind: str
    text: str

    @property
    def title(self) -> str:
        return f"{'Luck' if self.kind == 'luck' else 'Decisions'}: {_signed(self.change)} points"

    @property
    def parts(self) -> str:
        return f"By decisions {_signed(self.decisions)}, by luck {_signed(self.luck)}."


class Review(Struct):
    """Its points and turning points are in the order of the game."""

    done: bool
    progress: float
    side: str
    playouts: int
    bot: str
    points: list[Point]
    turning_points: list[TurningPoint]

    def __post_init__(self) -> None:
        self.points.sort(key=lambda point: point.seq)
        self.turning_points.sort(key=lambda turn: turn.seq)

    @property
    def method(self) -> str:
        return (
            f"The {self.bot} bot plays these positions out with new dice, "
            f"{counted(self.playouts, 'game')} in all. The chance is how often it wins, "
            "and ± is the margin of error. A better player has better chances."
        )

    def point_at(self, seq: int) -> Point | None:
        """The latest estimate at or before this update."""
        return next((point for point in reversed(self.points) if point.seq <= seq), None)


async def follow_review(client: Client) -> AsyncIterator[Review]:
    """The review of the table that the client follows now, as it fills in."""
    table = client.table
    while True:
        review = msgspec.convert(await client.request("review", table=table), Review)
        yield review
        if review.done:
            return
        await asyncio.sleep(_POLL_SECONDS)


def _signed(share: float) -> str:
    return f"{round(100 * share):+}" if round(100 * share) else "0"
