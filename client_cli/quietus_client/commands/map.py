"""`quietus map check`."""

from pathlib import Path
from typing import Annotated

import typer

from quietus_client.assignments import read_user_file
from quietus_client.commands.check import print_report
from quietus_client.text import safe

app = typer.Typer(help="Check a referee's own map for the campaign.", rich_markup_mode=None)


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="The map, as TOML.")]) -> None:
    """Draw a map, or name every mistake in it."""
    print_report("campaign", "map", read_user_file(file), str(file))
    print(safe(f"Use it with: --game campaign --option map=@{file}"))
