"""`quietus simulate`."""

import json
import re
import secrets
import sys
from collections.abc import Generator
from contextlib import closing, redirect_stdout
from datetime import UTC, datetime
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from typer import Option

from quietus_client.bots.loading import load_bot
from quietus_client.commands import flags
from quietus_client.failure import Failure
from quietus_client.game_options import gather
from quietus_client.simulation import report as reports
from quietus_client.simulation.playout import Job, Played, set_up
from quietus_client.simulation.plot import draw_plot
from quietus_client.simulation.workers import cores, play_all
from quietus_client.text import safe
from quietus_core.registry import find_game


def simulate(
    game: flags.GameName = "assassins",
    games: Annotated[int, Option(min=1, max=1_000_000, metavar="N", help="How many.")] = 100,
    bot: flags.BotName = None,
    against: Annotated[
        str | None, Option(metavar="BOT", help="Compare with this bot, on the same seeds.")
    ] = None,
    seed: Annotated[
        str | None,
        Option(metavar="S", help="The games' seeds are S, S/1, S/2…", show_default="random"),
    ] = None,
    mission: flags.Mission = None,
    difficulty: flags.Difficulty = None,
    option: flags.GameOptions = None,
    jobs: Annotated[
        int | None, Option(min=1, max=1024, metavar="N", help="Processes.", show_default="cores")
    ] = None,
    timeout: Annotated[
        float, Option(min=0.1, metavar="SECONDS", help="The most for one command.")
    ] = 30,
    replays: Annotated[Path | None, Option(metavar="DIR", help="Save each game here.")] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the rates as SVG.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Play games between bots with no network, on all cores."""
    began, today = perf_counter(), datetime.now(UTC).date()
    seed = seed or secrets.token_hex(4)
    options = gather(option, mission, difficulty)
    bots = [bot or find_game(game).info.default_bot, *filter(None, [against])]
    with redirect_stdout(sys.stderr):
        for name in bots:
            load_bot(name, game)
    set_up(Job(game, options, today, bots[0], seed))
    _prepare_outputs(replays, plot)

    def job(number: int, side: int) -> Job:
        name = re.sub(r"[^\w-]+", "-", bots[side]) + ("-against" if side else "")
        replay = replays / f"{name}-{number:0{len(str(games - 1))}}.jsonl" if replays else None
        return Job(game, options, today, bots[side], f"{seed}/{number}" if number else seed, replay)

    work = (job(number, side) for number in range(games) for side in range(len(bots)))
    played = _with_progress(play_all(work, jobs or cores(), timeout), games * len(bots))
    first, second = played[:: len(bots)], played[1 :: len(bots)]
    report = {"game": game, "seed": seed, **reports.summarise(bots[0], first)}
    if against:
        report["against"] = reports.summarise(against, second)
        if report["results"].keys() <= {"won", "lost"}:
            report["comparison"] = reports.compare(first, second)
    report["seconds"] = round(perf_counter() - began, 3)
    print(json.dumps(report) if as_json else "\n".join(map(safe, reports.in_words(report))))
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


def _with_progress(results: Generator[Played, None, None], count: int) -> list[Played]:
    hidden = not sys.stderr.isatty()
    with (
        closing(results),
        typer.progressbar(results, count, file=sys.stderr, show_pos=True, hidden=hidden) as bar,
    ):
        return list(bar)
