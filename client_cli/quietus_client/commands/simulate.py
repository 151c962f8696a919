"""`quietus simulate`."""

import json
import os
import re
import secrets
import shlex
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, nullcontext, redirect_stdout
from datetime import UTC, datetime
from itertools import count, cycle
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from msgspec import to_builtins
from msgspec.structs import replace
from typer import Option

from quietus_client.bots.faults import Fault, showing_tracebacks
from quietus_client.bots.loading import load_bot
from quietus_client.commands import flags
from quietus_client.default_game import DEFAULT_GAME
from quietus_client.failure import Failure, explain
from quietus_client.game_options import fit_to_form, gather, use_cards
from quietus_client.simulation import report as reports
from quietus_client.simulation.lineup import Lineup, sides_of, to_compare
from quietus_client.simulation.playout import Job, Played, set_up
from quietus_client.simulation.plot import draw_plot
from quietus_client.simulation.workers import cores, play_all
from quietus_client.text import safe
from quietus_core.registry import find_game


def simulate(
    game: flags.AnyGame = None,
    games: Annotated[int, Option(min=1, max=1_000_000, metavar="N", help="How many.")] = 100,
    players: Annotated[
        int | None, Option(min=1, metavar="N", help="How many play.", show_default="every seat")
    ] = None,
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="[ROLE=]NAME",
            help="A bot's name or MODULE:CLASS, for one role or all the rest. Repeatable. "
            "Parameters follow it, as in planner,style=quiet.",
            show_default="the game's best",
        ),
    ] = None,
    against: Annotated[
        str | None, Option(metavar="BOT", help="Compare with this bot, on the same seeds.")
    ] = None,
    rotate: Annotated[
        bool, Option("--rotate", help="Move the bots one seat on after each game.")
    ] = False,
    seed: Annotated[
        str | None,
        Option(metavar="S", help="The games' seeds are S, S/1, S/2…", show_default="random"),
    ] = None,
    mission: flags.Mission = None,
    difficulty: flags.Difficulty = None,
    option: flags.GameOptions = None,
    cards: flags.Cards = None,
    jobs: Annotated[
        int | None, Option(min=1, max=1024, metavar="N", help="Processes.", show_default="cores")
    ] = None,
    timeout: Annotated[
        float, Option(min=0.1, metavar="SECONDS", help="The most for one command.")
    ] = 30,
    replays: Annotated[Path | None, Option(metavar="DIR", help="Save each game here.")] = None,
    losses_only: Annotated[
        bool, Option("--losses-only", help="With --replays: save only the games not won.")
    ] = False,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the rates as SVG.")] = None,
    rows: Annotated[
        Path | None, Option(metavar="FILE", help="Write a line of JSON for each game.")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Play games between bots with no network, on all cores."""
    began, today = perf_counter(), datetime.now(UTC).date()
    seed = seed or secrets.token_hex(4)
    game = use_cards(cards, game) or DEFAULT_GAME
    info = find_game(game).info
    options = fit_to_form(gather(option, mission, difficulty), to_builtins(info.options))
    first = Job(
        game, options, today, info.default_bot, seed, players=players, cards=tuple(cards or ())
    )
    roles = find_game(game).roles(set_up(first).options)
    lineups = to_compare(Lineup.parse(bot or (), first.bot, roles), against, roles, rotate=rotate)
    with showing_tracebacks(), redirect_stdout(sys.stderr):
        for name in {name for each in lineups for name in (each.bot, *each.named.values())}:
            load_bot(name, game)
    if losses_only and not replays:
        raise Failure("--losses-only needs a folder to save them in: add --replays DIR.")
    _prepare_outputs(replays, plot)

    def job(number: int, run: int) -> Job:
        lineup = lineups[run].rotated(roles, number) if rotate else lineups[run]
        name = re.sub(r"[^\w-]+", "-", lineups[run].label())[:100] + ("-against" if run else "")
        replay = replays / f"{name}-{number:0{len(str(games - 1))}}.jsonl" if replays else None
        numbered = f"{seed}/{number}" if number else seed
        side = lineups[run].side(roles, number if rotate else 0)
        wins = ("won", side, *sides_of(roles).get(side, ())) if losses_only else ()
        return replace(
            first, bot=lineup.bot, named=lineup.named, seed=numbered, replay=replay, unless=wins
        )

    work = (job(number, run) for number in range(games) for run in range(len(lineups)))
    processes = min(jobs or cores(), games * len(lineups))
    with showing_tracebacks(), _saving_faults(replays or Path()):
        played = _collect(play_all(work, processes, timeout), games, len(lineups), rows)
    report = {"game": game, "seed": seed, **reports.summarise(lineups[0].label(), played[0])}
    if len(lineups) > 1:
        report["against"] = reports.summarise(lineups[1].label(), played[1])
        sides = [lineups[0].side(roles, number if rotate else 0) for number in range(games)]
        report["comparison"] = reports.compare(played[0], played[1], sides)
    report["seconds"] = round(perf_counter() - began, 3)
    words = reports.in_words(report, rotated=rotate)
    print(json.dumps(report) if as_json else "\n".join(map(safe, words)))
    if plot:
        plot.write_text(draw_plot(report), encoding="utf-8")


def _prepare_outputs(replays: Path | None, plot: Path | None) -> None:
    """Finds a wrong path before the games are played, and not after."""
    if plot and plot.suffix.lower() != ".svg":
        raise Failure("The plot is drawn as SVG, so give --plot a name that ends in .svg.")
    if replays:
        replays.mkdir(parents=True, exist_ok=True)
    if plot and not plot.parent.is_dir():
        raise Failure(f"There is no folder {plot.parent} to hold the plot.")


@contextmanager
def _saving_faults(folder: Path) -> Iterator[None]:
    """Saves the game that a fault stopped, under a name that no file has."""
    try:
        yield
    except Fault as fault:
        if not fault.game:
            raise
        names = (folder / f"fault-{number}.jsonl" for number in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        try:
            path.write_bytes(fault.game)
            where = f"To see that game: quietus replay {shlex.quote(str(path))}"
        except OSError as error:
            where = f"That game could not be saved: {explain(error)}"
        raise Fault(f"{fault} {where}", fault.trace) from None


def _collect(
    results: Generator[Played, None, None], games: int, runs: int, rows: Path | None
) -> list[list[Played]]:
    """Each run's games. A row is written as its game ends, so a failure keeps those before it."""
    played: list[list[Played]] = [[] for _ in range(runs)]
    hidden, total = not sys.stderr.isatty(), games * runs
    with (
        closing(results),
        rows.open("w", encoding="utf-8", buffering=1) if rows else nullcontext() as file,
        typer.progressbar(results, total, file=sys.stderr, show_pos=True, hidden=hidden) as bar,
    ):
        for run, game in zip(cycle(range(runs)), bar):
            played[run].append(game)
            if file:
                print(json.dumps(reports.row(game, against=run > 0)), file=file)
    return played
