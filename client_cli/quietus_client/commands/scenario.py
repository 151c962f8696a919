"""`quietus scenario`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from quietus_client.assignments import read_user_file
from quietus_client.commands import flags
from quietus_client.default_game import DEFAULT_GAME
from quietus_client.failure import explain
from quietus_client.table.drawing import draw_game
from quietus_client.text import safe
from quietus_core.game import Event, Refused
from quietus_core.scenarios import Result, run_scenario
from quietus_protocol.errors import RequestError


def scenario(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Scenarios, as TOML.")],
    as_json: flags.Json = False,
) -> None:
    """Play scenario files on the real rules, and check what they expect."""
    failed = 0
    for file in files:
        complaints = _play(file, as_json)
        failed += bool(complaints)
        for complaint in complaints:
            print(complaint, file=sys.stderr)
    if not as_json and len(files) > 1:
        print(f"{len(files) - failed} of {len(files)} scenarios hold.")
    if failed:
        raise typer.Exit(1)


def _play(file: str, as_json: bool) -> list[str]:
    """What is wrong with the file, or with its result. One bad file does not stop the rest."""
    try:
        game, result = run_scenario(read_user_file(Path(file)), DEFAULT_GAME)
    except (RequestError, Refused) as fault:
        if as_json:
            print(json.dumps({"file": file, "error": explain(fault)}))
        # An unreadable file's message names it already.
        return [f"{safe(file)}: {explain(fault)}" if isinstance(fault, Refused) else explain(fault)]
    if as_json:
        print(json.dumps({"file": file, **result.plain()}))
    else:
        _tell(file, game, result)
    return [safe(f"{file}: {failure}") for failure in result.failures]


def _tell(file: str, game: str, result: Result) -> None:
    print(safe(file))
    _narrate(result.set_up)
    for position, step in enumerate(result.steps):
        print(safe(f"{position:>3} {step.command}"))
        if step.refusal:
            print(safe(f"      Refused: {step.refusal}"))
        _narrate(step.events)
    print(f"\n{draw_game(game, result.game)}\n")
    if outcome := result.outcome:
        ended = outcome.result if outcome.result in ("won", "lost") else "over"
        print(safe(f"The game is {ended}. {outcome.reason}"))
        if ended == "over":
            print(safe(f"Result: {outcome.result}."))
        if scores := [f"{role} {score}" for role, score in outcome.scores.items()]:
            print(safe(f"Scores: {', '.join(scores)}."))
    verdict = "An expectation fails." if result.failures else "No expectation fails."
    print(f"Dice left: {result.dice_left}. {verdict}\n")


def _narrate(events: list[Event]) -> None:
    for event in events:
        if event.text:
            hearers = ", ".join(sorted(event.audience or ())) or "nobody"
            aside = "" if event.audience is None else f"(to {hearers}) "
            print(safe(f"      {aside}{event.text}"))
