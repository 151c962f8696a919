"""`quietus tables`: a player's games and record, on a server or on this machine."""

import asyncio
import json
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from quietus_client.access.identity import connect
from quietus_client.access.joining import read_link
from quietus_client.commands import flags
from quietus_client.failure import Failure
from quietus_client.recording import Recording
from quietus_client.screen import is_plain, show_recording, show_table
from quietus_client.sdk.client import Client
from quietus_client.table import listing, onward
from quietus_client.text import safe
from quietus_core.game import View

Opener = Callable[[], AbstractAsyncContextManager[Client]]

_ID_SHOWN = 6
_ADVICE = "Give a table's id to --replay, --export or --again."


class _Source(NamedTuple):
    """A server, or one store of `quietus play`, with what it lists."""

    open: Opener
    tables: View
    records: dict[str, View]


def tables(
    url: Annotated[
        str | None,
        Argument(metavar="[URL]", help="A server's link. Without it, the games of `quietus play`."),
    ] = None,
    finished: Annotated[
        int, Option(min=0, metavar="N", help="List this many finished games, newest first.")
    ] = 10,
    replay: Annotated[str | None, Option(metavar="ID", help="Step through this game.")] = None,
    export: Annotated[str | None, Option(metavar="ID", help="Write this game out.")] = None,
    again: Annotated[str | None, Option(metavar="ID", help="Play this game again.")] = None,
    as_json: flags.Json = False,
    key: flags.Key = None,
    profile: flags.Profile = None,
    plain: flags.Plain = False,
) -> None:
    """List your games and your record; replay, export or play one again."""
    given = [each for each in (replay, export, again) if each is not None]
    if len(given) + as_json > 1:
        raise Failure("Give only one of --replay, --export, --again and --json.")
    openers: list[Opener] = (
        [partial(connect, read_link(url, to_table=False), None, profile, key)]
        if url
        else _private_stores()
    )
    sources = asyncio.run(_read(openers, sys.maxsize if given else finished))
    if not given:
        _print(_merged(sources, finished), as_json=as_json)
        return
    opener, row = _find(sources, given[0])

    async def run() -> Recording | None:
        async with opener() as client:
            if export is not None:
                return await onward.public_recording(client, row["watch"])
            if again is not None:
                await onward.play_again(client, row["table"])
            else:
                await client.join(table=row["table"])
                if is_plain(plain):
                    return await Recording.fetch(client, private=True)
            await show_table(client, plain=plain, replay=replay is not None)
        return None

    if recording := asyncio.run(run()):
        if export is None:
            show_recording(recording, plain=True)
        else:
            sys.stdout.buffer.write(recording.encode())
            sys.stdout.buffer.flush()


def _private_stores() -> list[Opener]:
    # Only this form of the command needs the server.
    from quietus_client.access.private_server import private_server, stores

    return [partial(private_server, store) for store in filter(Path.exists, stores())]


async def _read(openers: list[Opener], finished: int) -> list[_Source]:
    sources = []
    for opener in openers:
        try:
            async with opener() as client:
                listed = await listing.read_tables(client, finished)
                sources.append(_Source(opener, listed, await listing.read_records(client)))
        except Failure as failure:
            if len(openers) == 1:
                raise
            print(safe(f"Some games are left out. {failure}"), file=sys.stderr)
    return sources


def _merged(sources: list[_Source], most: int) -> View:
    def latest(source: _Source, game: str) -> float:
        rows = source.tables["finished"]
        return max((listing.last_played(row) for row in rows if row["game"] == game), default=0)

    finished = [row for source in sources for row in source.tables["finished"]]
    records: dict[str, View] = {}
    for game in dict.fromkeys(game for source in sources for game in source.records):
        having = [source for source in sources if game in source.records]
        parts = [source.records[game] for source in having]
        best = [best for part in parts for best in part["best"]]
        records[game] = {
            "played": sum(part["played"] for part in parts),
            "won": sum(part["won"] for part in parts),
            "streak": max(having, key=partial(latest, game=game)).records[game]["streak"],
            "best_streak": max(part["best_streak"] for part in parts),
            "best": sorted(best, key=lambda each: -each["score"]),
        }
    return {
        "mine": listing.my_turn_first(row for source in sources for row in source.tables["mine"]),
        "finished": sorted(finished, key=listing.last_played, reverse=True)[:most],
        "more": len(finished) > most or any("next" in source.tables for source in sources),
        "records": records,
        "now": listing.time_of(sources[0].tables if sources else {}),
    }


def _print(found: View, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(found))
        return
    lines = []
    for heading, rows in (("Unfinished:", found["mine"]), ("Finished:", found["finished"])):
        said = [f"  {row['table'][:_ID_SHOWN]}  {listing.line(row, found['now'])}" for row in rows]
        lines += [heading, *said] if said else []
    lines += ["There are earlier games: ask for more with --finished N."] * found["more"]
    if record := listing.record_lines(found["records"]):
        lines += ["Record:", *(f"  {line}" for line in record)]
    print("\n".join(map(safe, [*lines, _ADVICE] if lines else ["You have no games here yet."])))


def _find(sources: list[_Source], start: str) -> tuple[Opener, View]:
    found = [
        (source.open, row)
        for source in sources
        for row in (*source.tables["mine"], *source.tables["finished"])
        if start.strip() and row["table"].startswith(start.strip())
    ]
    if not found:
        raise Failure(f"You have no table whose id starts with {start[:40]!r}. List them to see.")
    if len(found) > 1:
        raise Failure(f"{start!r} could mean {' or '.join(row['table'] for _, row in found)}.")
    return found[0]
