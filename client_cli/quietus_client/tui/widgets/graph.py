"""The chance of winning through a game, drawn in blocks."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from quietus_client.table.review import Review, TurningPoint
from quietus_client.table.timeline import Timeline
from quietus_client.tui.styled_text import ASH, GOLD, GREEN, PAPER, RED, STONE, lines, styled

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def turn_mark(turn: TurningPoint) -> tuple[str, str]:
    """A decision is a square and luck a circle."""
    return "●" if turn.kind == "luck" else "■", f"bold {RED if turn.change < 0 else GREEN}"


class Graph(Widget):
    """Its last row has the rounds, the turning points and the place that is shown."""

    ALLOW_SELECT = False

    @dataclass
    class Picked(Message):
        place: int

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self.display = False
        self._timeline = timeline
        self._review: Review | None = None
        self._place = 0

    def show(self, review: Review | None, place: int) -> None:
        if review is not self._review or place != self._place:
            self._review, self._place = review, place
            self.display = review is not None
            self.refresh()

    def render(self) -> Text:
        if not (review := self._review) or self.size.width < 2:
            return styled()
        rows = self.size.height - 1
        estimates = [self._estimate(review, column) for column in range(self.size.width)]
        bars = (
            styled(*(_cell(each, row, rows) for each in estimates)) for row in range(rows)[::-1]
        )
        return lines([*bars, self._axis(review)])

    def on_click(self, event: events.Click) -> None:
        if self._review and (offset := event.get_content_offset(self)):
            turns = (self._timeline.place_of(turn.seq) for turn in self._review.turning_points)
            near = (place for place in turns if abs(self._column(place) - offset.x) <= 1)
            share = offset.x / max(self.size.width - 1, 1)
            self.post_message(self.Picked(next(near, round(share * self._timeline.last))))

    def _column(self, place: int) -> int:
        return round(place * (self.size.width - 1) / max(self._timeline.last, 1))

    def _estimate(self, review: Review, column: int) -> tuple[float, float] | None:
        """The chance and its margin, on a straight line between the estimates on either side."""
        known = [(self._column(self._timeline.place_of(each.seq)), each) for each in review.points]
        before = [each for each in known if each[0] <= column]
        after = [each for each in known if each[0] >= column]
        if not (before and after):
            return None
        (left, one), (right, other) = before[-1], after[0]
        share = (column - left) / max(right - left, 1)
        return (
            one.chance + share * (other.chance - one.chance),
            one.margin + share * (other.margin - one.margin),
        )

    def _axis(self, review: Review) -> Text:
        cells = [("─", STONE)] * self.size.width
        for start in self._timeline.starts:
            cells[self._column(start)] = "┴", ASH
        cells[self._column(self._place)] = "▲", f"bold {PAPER}"
        for turn in review.turning_points:
            column = self._column(self._timeline.place_of(turn.seq))
            shape, style = turn_mark(turn)
            cells[column] = shape, style + " reverse" * (column == self._column(self._place))
        return styled(*cells)


def _cell(estimate: tuple[float, float] | None, row: int, rows: int) -> tuple[str, str]:
    """Above the bar, a shade reaches as far as the margin of error."""
    if estimate is None:
        return " ", ""
    chance, margin = estimate
    eighths = min(max(round(8 * (chance * rows - row)), int(row == 0)), 8)
    if not eighths and (chance + margin) * rows - row >= 0.5:
        return "░", STONE
    return _EIGHTHS[eighths], GOLD
