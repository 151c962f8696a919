"""Shows a choice's forecast. Its words are all the server's."""

from rich.text import Text

from quietus_client.tui.styled_text import AMBER, ASH, GREEN, RED, spaced, styled
from quietus_core.game import Choice, View

# A sign repeats the colour, for terminals that have none.
_TONES = {
    "plain": ("", ASH),
    "safe": ("", GREEN),
    "spotted": ("! ", f"bold {AMBER}"),
    "attacked": ("× ", f"bold {RED}"),
}


def of_choice(choice: Choice) -> Text:
    """The label and the whole forecast, as one paragraph."""
    return spaced([_titled(choice), *map(sentence, choice.data["forecast"][1:])], " ")


def in_short(choice: Choice) -> Text:
    """One line of a menu: the label, and the forecast's first sentence unless that is routine."""
    text = styled(choice.label)
    if "opens" in choice.data or choice.data["forecast"][0]["tone"] != "plain":
        text = spaced([text, sentence(choice.data["forecast"][0])])
    return text


def is_risky(choice: Choice) -> bool:
    return choice.data["risk"] in ("seen", "attacked")


def _titled(choice: Choice) -> Text:
    return spaced([(choice.label, "bold"), sentence(choice.data["forecast"][0])])


def sentence(line: View) -> Text:
    sign, style = _TONES.get(line["tone"], _TONES["plain"])
    return styled((sign + line["text"], style))
