"""`quietus serve`."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import AsyncExitStack, suppress
from importlib.resources import files
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Option

from quietus_client.commands.stores import Database, chosen_store
from quietus_client.game_options import use_cards
from quietus_server.app import running
from quietus_server.collector import collect_cycles
from quietus_server.journal.interface import StoreError
from quietus_server.journal.opening import open_journal
from quietus_server.logs import configure_logs, log
from quietus_server.net.sockets import allow_many_files
from quietus_server.settings import Limits, Settings
from quietus_server.watchdog import guarding

STATIC = Path(str(files("quietus_web") / "static"))
_DEFAULTS = Settings()
_DAY = 86_400


def serve(
    host: Annotated[
        str, Option(envvar="QUIETUS_HOST", help="Address to listen on; 0.0.0.0 for all.")
    ] = _DEFAULTS.host,
    port: Annotated[
        int, Option(envvar="QUIETUS_PORT", min=0, max=65535, help="0 picks a free port.")
    ] = _DEFAULTS.port,
    db: Database = None,
    no_rate_limits: Annotated[
        bool,
        Option(
            "--no-rate-limits",
            envvar="QUIETUS_NO_RATE_LIMITS",
            help="Lift the rates, and the counts for each address.",
        ),
    ] = False,
    limit: Annotated[
        list[str] | None,
        Option(envvar="QUIETUS_LIMIT", metavar="NAME=VALUE", help="Change a limit. Repeatable."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        Option(envvar="QUIETUS_ALLOW_ORIGIN", help="Another site whose pages may connect."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(
            envvar="QUIETUS_TRUSTED_PROXY",
            help="An address or network whose X-Forwarded headers are believed.",
        ),
    ] = None,
    bot_workers: Annotated[
        int, Option(envvar="QUIETUS_BOT_WORKERS", min=1, help="Processes in which bots think.")
    ] = _DEFAULTS.bot_workers,
    heartbeat: Annotated[
        float, Option(envvar="QUIETUS_HEARTBEAT", min=0.1, help="Seconds between heartbeats.")
    ] = _DEFAULTS.heartbeat,
    expire_finished: Annotated[
        float | None,
        Option(
            envvar="QUIETUS_EXPIRE_FINISHED",
            metavar="DAYS",
            help="Delete finished tables after this long. By default they are kept.",
        ),
    ] = None,
    expire_abandoned: Annotated[
        float | None,
        Option(
            envvar="QUIETUS_EXPIRE_ABANDONED",
            metavar="DAYS",
            help="Delete unfinished tables untouched for this long. By default they are kept.",
        ),
    ] = None,
    key: Annotated[
        str | None,
        Option(envvar="QUIETUS_KEY", help="Only those who have this key may open a table."),
    ] = None,
    no_public_tables: Annotated[
        bool,
        Option(
            "--no-public-tables",
            envvar="QUIETUS_NO_PUBLIC_TABLES",
            help="List no table for strangers.",
        ),
    ] = False,
    tables_per_player: Annotated[
        int | None,
        Option(
            envvar="QUIETUS_TABLES_PER_PLAYER",
            min=1,
            help="The most unfinished tables that one player may host. By default, any number.",
        ),
    ] = None,
    cards: Annotated[
        list[Path] | None,
        Option(
            envvar="QUIETUS_CARDS",
            metavar="DIR",
            help="Offer a folder or file of your own cards at every table. Repeatable.",
        ),
    ] = None,
) -> None:
    """Run the server, and print its link."""
    try:
        settings = Settings(
            host=host,
            port=port,
            limits=Limits.parse(limit or ()),
            rate_limits=not no_rate_limits,
            static=STATIC,
            origins=tuple(allow_origin or ()),
            proxies=tuple(ip_network(proxy, strict=False) for proxy in trusted_proxy or ()),
            key=_checked_key(key),
            public_tables=not no_public_tables,
            tables_per_player=tables_per_player,
            bot_workers=bot_workers,
            heartbeat=heartbeat,
            expire_finished=None if expire_finished is None else expire_finished * _DAY,
            expire_abandoned=None if expire_abandoned is None else expire_abandoned * _DAY,
        )
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    store = chosen_store(db)
    use_cards(cards)
    configure_logs()
    try:
        _run(settings, store)
    except StoreError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        log.info("server stopped")


def _checked_key(key: str | None) -> str:
    # An empty key must not throw a club's server open, and Typer takes an empty variable for none.
    if key is None:
        key = os.environ.get("QUIETUS_KEY")
    if key is not None and not (0 < len(key) <= 200 and key == key.strip() and key.isprintable()):
        raise ValueError(
            "The key takes 1 to 200 printable characters, with no space at either end."
        )
    return key or ""


def _fail(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    raise typer.Exit(1)


def _run(settings: Settings, store: str) -> None:
    if sys.platform == "win32":
        asyncio.run(_serve_until_stopped(settings, store))
    else:
        import uvloop

        allow_many_files()
        uvloop.run(_serve_until_stopped(settings, store))


async def _serve_until_stopped(settings: Settings, store: str) -> None:
    async with AsyncExitStack() as stack:
        journal = await open_journal(store)
        stack.push_async_callback(journal.close)
        stack.callback(asyncio.create_task(collect_cycles()).cancel)
        runner = stack.enter_context(guarding(settings.limits.rules_seconds))
        stop = asyncio.Event()
        with suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        try:
            port = await stack.enter_async_context(running(settings, journal, runner=runner))
        except OSError as error:
            why = f"Cannot listen on {settings.host} port {settings.port}: {error.strerror}."
            raise StoreError(f"{why} Choose another --host or --port.") from None
        log.info("server started", port=port, store="postgresql" if "://" in store else store)
        print(f"Quietus is at {_link(settings.host, port)}", flush=True)
        await stop.wait()
    log.info("server stopped")


def _link(host: str, port: int) -> str:
    host = host.strip("[]")
    if host in ("0.0.0.0", "::", ""):
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
