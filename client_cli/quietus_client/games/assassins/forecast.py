"""Fetches and shows a choice's forecast. Its words are all the server's."""

from rich.text import Text

from quietus_client.sdk.client import choice_from
from quietus_client.tui.styled_text import AMBER, ASH, GREEN, RED, spaced, styled
from quietus_client.tui.table_api import TableApi
from quietus_core.game import Choice, Role, View

_MOST_ASKED_SINGLY = 2

# A sign repeats the colour, for terminals that have none.
_TONES = {
    "plain": ("", ASH),
    "safe": ("", GREEN),
    "spotted": ("! ", f"bold {AMBER}"),
    "attacked": ("× ", f"bold {RED}"),
}


def is_known(choice: Choice) -> bool:
    return "forecast" in choice.data


async def completed(table: TableApi, role: Role, choices: list[Choice]) -> list[Choice]:
    """The role's choices, each with its forecast; or none if play has moved on meanwhile."""
    offered = table.choices.get(role, [])
    lacking = [choice.command for choice in choices if not is_known(choice)]
    if len(lacking) > _MOST_ASKED_SINGLY:
        fetched = await table.choices_of(role)
    else:
        answers = [await table.ask(f"why {role} {command}") for command in lacking]
        fetched = [choice_from(answer["choice"]) for answer in answers if "choice" in answer]
    whole = {choice.command: choice for choice in fetched}
    if not table.is_current(offered) or not whole.keys() >= set(lacking):
        return []
    offered[:] = [whole.get(choice.command, choice) for choice in offered]
    return [whole.get(choice.command, choice) for choice in choices]


def of_choice(choice: Choice) -> Text:
    """The label and the whole forecast, as one paragraph."""
    if not is_known(choice):
        return spaced([(choice.label, "bold"), ("Working out the forecast…", ASH)])
    return spaced([_titled(choice), *map(sentence, choice.data["forecast"][1:])], " ")


def in_short(choice: Choice) -> Text:
    """One line of a menu: the label, and the forecast's first sentence unless that is routine."""
    text = styled(choice.label)
    for first in choice.data.get("forecast", ())[:1]:
        if "opens" in choice.data or first["tone"] != "plain":
            text = spaced([text, sentence(first)])
    return text


def is_risky(choice: Choice) -> bool:
    return choice.data["risk"] in ("seen", "attacked")


def _titled(choice: Choice) -> Text:
    return spaced([(choice.label, "bold"), sentence(choice.data["forecast"][0])])


def sentence(line: View) -> Text:
    sign, style = _TONES.get(line["tone"], _TONES["plain"])
    return styled((sign + line["text"], style))
