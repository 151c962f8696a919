"""`quietus check`: any game's check of a file that users write."""

from pathlib import Path
from typing import Annotated

import typer

from quietus_client.assignments import read_user_file
from quietus_client.failure import Failure
from quietus_client.text import safe
from quietus_core.files import unknown
from quietus_core.game import Refused
from quietus_core.registry import find_game, game_names


def check(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="Such as mission or map.")],
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Needed if two games have files of this kind."),
    ] = None,
) -> None:
    """Check a file for a game, and name every mistake in it."""
    kind, names = kind.strip().lower(), [game] if game else game_names()
    if not (kinds := [each for name in names for each in find_game(name).info.checks]):
        raise Failure(f"{find_game(names[0]).info.title} has no files to check.")
    if kind not in kinds:
        raise Failure(f"KIND: {unknown(kind, 'kind of file called', sorted(set(kinds)))}")
    owners = [name for name in names if kind in find_game(name).info.checks]
    if len(owners) > 1:
        raise Failure(f"Several games have a {kind}. Add --game and one of: {', '.join(owners)}.")
    print_report(owners[0], kind, read_user_file(file), str(file))


def print_report(game: str, kind: str, text: str, name: str) -> None:
    """Print what the game makes of the text of the file `name`, and exit 1 if it has a mistake."""
    try:
        report = find_game(game).info.checks[kind](text)
    except Refused as refused:
        raise Failure(f"{safe(name)}: {refused}") from None
    if report.picture:
        print(*map(safe, report.picture.splitlines()), "", sep="\n")
    if not (count := len(report.mistakes)):
        print(safe(report.summary or f"{name} has no mistakes."))
        return
    print(*map(safe, report.mistakes), sep="\n")
    print(f"\n{safe(name)} has {count} mistake{'s' if count > 1 else ''}.")
    raise typer.Exit(1)
