"""`quietus map check`."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.assignments import read_user_file
from quietus_client.failure import Failure
from quietus_client.table.drawing import draw_game
from quietus_client.text import safe
from quietus_core.game import Refused
from quietus_core.registry import find_game

app = typer.Typer(help="Check a referee's own map for the campaign.", rich_markup_mode=None)


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="The map, as TOML.")]) -> None:
    """Draw a map, or name every mistake in it."""
    try:
        setup = find_game("campaign").prepare({"map": read_user_file(file)}, date.today())
    except Refused as refused:
        raise Failure(f"{safe(file)}: {refused}") from None
    print(draw_game("campaign", setup.preview))
    print(safe(f"The map is sound. Use it with: --game campaign --option map=@{file}"))
