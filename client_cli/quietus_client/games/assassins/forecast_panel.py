"""The lines under the board, which grow so that no part of a forecast is cut off."""

from rich.text import Text

from quietus_client.tui.widgets.panels import Panel


class ForecastPanel(Panel):
    """It shrinks again only when told to, so that the board does not jump with the cursor."""

    _needed = 0

    @property
    def _usual(self) -> int:
        return int(self.styles.height.value) if self.styles.height else 0

    @property
    def borrowed(self) -> int:
        """The lines that it has taken from the board."""
        return max(self.size.height - self._usual, 0)

    def show_whole(self, text: Text) -> None:
        self.show(text)
        if not self.size.width:
            return
        height = len(text.wrap(self.app.console, self.size.width))
        if height > max(self._needed, self._usual):
            self._needed = self.styles.min_height = height

    def give_back(self) -> None:
        if self._needed:
            self._needed, self.styles.min_height = 0, None

    def on_resize(self) -> None:
        self.show_whole(self.text)
