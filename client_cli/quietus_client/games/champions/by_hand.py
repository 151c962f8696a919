"""Menus for carrying out a line that the game cannot read. The game lists what will work."""

from itertools import groupby

from quietus_client.games.champions import names
from quietus_client.tui import tasks
from quietus_client.tui.renderer import Renderer
from quietus_client.tui.screens.dialogs import Entry, ask, choose
from quietus_client.tui.styled_text import ASH, styled
from quietus_core.game import Role, View


def _entries(answer: View) -> list[Entry[View]]:
    found: list[Entry[View]] = []
    for group, commands in groupby(answer["commands"], key=lambda each: each["group"]):
        found.append(Entry((group, ASH)))
        found += [Entry(each["label"] + "…" * ("stem" in each), each) for each in commands]
    if places := [each for each in answer.get("places", ()) if each["cards"]]:
        found.append(Entry(("Pick a card from", ASH)))
        found += [Entry(f"{each['label']} ({len(each['cards'])})", each) for each in places]
    return found


async def _amount(renderer: Renderer, entry: View) -> str | None:
    question, typed = f"{entry['label']}: how much, from 1 to {entry['most']}?", "1"
    while (answer := await ask(renderer, question, typed)) is not None:
        if (
            (typed := answer).isascii()
            and typed.isdecimal()
            and 1 <= int(typed[:9]) <= entry["most"]
        ):
            return f"{entry['stem']} {int(typed)}"
        tasks.complain(renderer, f"Type a number from 1 to {entry['most']}.")
    return None


async def command(renderer: Renderer, role: Role, card: str) -> str | None:
    """What the player would do to a card or, with none, to the decks and piles."""
    answer = await renderer.table.ask(f"manual {role} {card}".strip())
    stop = renderer.game["questions"].get(role, {})
    line = names.worded(stop.get("line", ""))
    if stop.get("for", role) != role:
        line += f" (“You” means {names.title(renderer.game, stop['for'])}.)"
    title = styled((answer.get("name", "Decks and piles"), "bold"), (f"  {line}", ASH))
    if not (picked := await choose(renderer, title, _entries(answer))):
        return None
    if "cards" in picked:
        cards = [Entry(each["name"], each["card"]) for each in picked["cards"]]
        other = await choose(renderer, picked["label"], cards)
        return await command(renderer, role, other) if other else None
    return await _amount(renderer, picked) if picked.get("most", 1) > 1 else str(picked["command"])
