"""`quietus mission`: check a mission file, or print a new one."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.assignments import read_user_file
from quietus_client.commands.check import print_report
from quietus_core.assassins.missions import catalogue
from quietus_core.assassins.missions.writing import boards_as_toml

app = typer.Typer(help="Check a mission file, or generate one.", rich_markup_mode=None)


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A TOML file, or a name such as standard.")],
) -> None:
    """Draw a mission and name every mistake in it. Exits 1 if there is any."""
    is_name = catalogue.is_name(file) and not Path(file).is_file()
    print_report("assassins", "mission", file if is_name else read_user_file(Path(file)), file)


@app.command()
def generate(
    seed: Annotated[
        str | None, typer.Option(help="A number or a word. Left out, one is picked at random.")
    ] = None,
) -> None:
    """Print a new mission as TOML. A seed always gives the same one."""
    mission = catalogue.generated(secrets.token_hex(3) if seed is None else seed)
    print(f"# Unchanged, this is the mission {mission.name}\n{boards_as_toml(mission)}", end="")
