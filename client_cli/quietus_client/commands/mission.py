"""`quietus mission`: check a mission file, or print a new one."""

import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.assignments import read_user_file
from quietus_client.text import safe
from quietus_core.assassins.board.parsing import parse_board
from quietus_core.assassins.missions import catalogue
from quietus_core.assassins.missions.picture import LEGEND, picture
from quietus_core.assassins.missions.reading import Draft
from quietus_core.assassins.missions.writing import boards_as_toml

app = typer.Typer(help="Check a mission file, or generate one.", rich_markup_mode=None)


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A TOML file, or a name such as standard.")],
) -> None:
    """Draw a mission and name every mistake in it. Exits 1 if there is any."""
    draft = _draft(file)
    for board in draft.boards:
        print(f"{board.name.title()}\n{picture(board, draft.mistakes)}\n")
    if draft.boards:
        print(f"{LEGEND}\n")
    if mission := draft.mission:
        rooms, events = len(mission.rooms), sum(mission.events.values())
        print(f"{safe(mission.title)}: no mistakes. Room cards: {rooms}. Event cards: {events}.")
        return
    for mistake in draft.mistakes:
        print(safe(mistake))
    count = len(draft.mistakes)
    print(f"\n{safe(file)} has {count} mistake{'s' if count > 1 else ''}.")
    raise typer.Exit(1)


@app.command()
def generate(
    seed: Annotated[
        str | None, typer.Option(help="A number or a word. Left out, one is picked at random.")
    ] = None,
) -> None:
    """Print a new mission as TOML. A seed always gives the same one."""
    mission = catalogue.generated(secrets.token_hex(3) if seed is None else seed)
    print(f"# Unchanged, this is the mission {mission.name}\n{boards_as_toml(mission)}", end="")


def _draft(file: str) -> Draft:
    if not catalogue.is_name(file) or Path(file).is_file():
        return catalogue.read_file(read_user_file(Path(file)))
    mission = catalogue.resolve(file, "standard", datetime.now(UTC).date())
    return Draft(mission, [parse_board(mission.sanctum), parse_board(mission.temple)], [])
