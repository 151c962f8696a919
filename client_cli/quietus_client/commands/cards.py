"""`quietus cards check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.commands import flags
from quietus_client.failure import Failure
from quietus_client.text import safe
from quietus_core.registry import collecting_games, find_game

app = typer.Typer(help="Check your own cards before you play with them.", rich_markup_mode=None)


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders.")],
    words: Annotated[
        bool, typer.Option("--words", help="Show each card's text beside what it is read as.")
    ] = False,
    as_json: flags.Json = False,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="Needed if two games take cards.")
    ] = None,
) -> None:
    """Name each line that is not understood. Exits 1 if a file or a card cannot be read at all."""
    names = [game] if game else collecting_games()
    audits = {name: audit for name in names if (audit := find_game(name).info.audit)}
    if not audits:
        raise Failure("That game has no cards to check." if game else "No game takes cards.")
    if len(audits) > 1:
        raise Failure(f"Several games take cards. Add --game and one of: {', '.join(audits)}.")
    report, data = audits.popitem()[1](files, words)
    if as_json:
        print(json.dumps(data))
    else:
        parts = (report.picture.split("\n"), report.mistakes, [report.summary])
        print("\n\n".join("\n".join(map(safe, lines)) for lines in parts if any(lines)))
    if report.mistakes:
        raise typer.Exit(1)
