"""A picture made of characters, which scrolls and reports where the mouse is."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

_RIGHT_BUTTON = 3


class Canvas(ScrollView, can_focus=False):
    """Its first line is a ruler, which stays in sight. A small picture is centred."""

    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        at: Offset

    @dataclass
    class Picked(Message):
        at: Offset
        secondary: bool

    class Resized(Message):
        pass

    strips: tuple[Strip, ...] = ()
    ruler_width = 0
    """So many columns on the left stay in sight too."""

    def draw(self, strips: list[Strip]) -> None:
        before, self.strips = self.strips, tuple(strips)
        size = Size(max(strip.cell_length for strip in strips), len(strips))
        if size != self.virtual_size or len(before) != len(strips):
            self.virtual_size = size
            self.refresh()
            return
        top = self.origin.y
        for row, (old, new) in enumerate(zip(before, strips, strict=True)):
            if old != new:
                self.refresh(Region(0, top + row if row else max(top, 0), self.size.width, 1))

    def keep_in_sight(self, region: Region) -> None:
        self.scroll_to_region(region.grow((3, 4, 2, 4)), animate=False, immediate=True)

    @property
    def origin(self) -> Offset:
        """Where in the widget the picture's top left corner is."""
        room, picture = self.scrollable_content_region.size, self.virtual_size
        spare = Offset(room.width - picture.width, room.height - picture.height)
        return Offset(max(spare.x // 2, 0), max(spare.y // 2, 0)) - self.scroll_offset

    def render_line(self, y: int) -> Strip:
        origin, width, style = self.origin, self.size.width, self.rich_style
        row = 0 if y == 0 and origin.y < 0 else y - origin.y
        if not 0 <= row < len(self.strips):
            return Strip.blank(width, style)
        line = Strip.join([Strip.blank(max(origin.x, 0), style), self.strips[row]])
        if origin.x < 0:
            line = Strip.join(
                [line.crop(0, self.ruler_width), line.crop(self.ruler_width - origin.x)]
            )
        return line.apply_style(style).crop_extend(0, width, style)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.y > 0 and event.x >= self.ruler_width:
            self.post_message(self.Pointed(event.offset - self.origin))

    def on_click(self, event: events.Click) -> None:
        if event.y > 0 and event.x >= self.ruler_width:
            secondary = event.button == _RIGHT_BUTTON
            self.post_message(self.Picked(event.offset - self.origin, secondary))
