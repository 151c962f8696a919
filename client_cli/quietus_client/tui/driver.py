"""Keeps the UI running when the terminal sends bytes that are not UTF-8."""

from typing import Any

from textual.driver import Driver

_ADVICE = (
    "Your terminal sent a key that is not UTF-8, and it was left out. "
    "Set the terminal to UTF-8, or LANG to the terminal's encoding."
)


def forgiving(driver: Any) -> type[Driver]:
    """Textual's Unix driver takes such a byte for a fault, and ends the program."""

    def run_input_thread(self: Any) -> None:
        while True:
            try:
                driver.run_input_thread(self)
                return
            except UnicodeDecodeError:
                self._app.notify(_ADVICE, severity="warning", markup=False)

    return type(driver.__name__, (driver,), {"run_input_thread": run_input_thread})
