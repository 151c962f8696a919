"""The `quietus` command."""

import io
import os
import sys
import traceback
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from quietus_client.failure import EXPECTED, INTERRUPTED, explain
from quietus_client.text import safe

# Only the command that runs is imported, so that none pays for another's libraries.
_COMMANDS = {
    "play": "play:play",
    "host": "tables:host",
    "join": "tables:join",
    "watch": "tables:watch",
    "tables": "my_games:tables",
    "bot": "bot:bot",
    "profile": "profile:app",
    "erase": "profile:erase",
    "simulate": "simulate:simulate",
    "scenario": "scenario:scenario",
    "export": "recordings:export",
    "replay": "recordings:replay",
    "verify": "recordings:verify",
    "check": "check:check",
    "cards": "cards:app",
    "mission": "mission:app",
    "map": "map:app",
    "serve": "serve:serve",
    "admin": "admin:app",
    "backup": "backup:backup",
    "migrate": "migrate:migrate",
}


def build(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_quietus)
    for name in names:
        module, _, attribute = _COMMANDS[name].partition(":")
        command = getattr(import_module(f"quietus_client.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    sys.exit(run(sys.argv[1:] or ["--help"]))


def run(arguments: list[str]) -> int:
    """Returns the exit status. Set QUIETUS_DEBUG to see the traceback of a fault."""
    if arguments[0] == "help":
        arguments = [*arguments[1:], "--help"]
    try:
        app = build(arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS)
        return app(arguments, prog_name="quietus", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except typer.TyperException as error:
        print(explain(error.format_message()), file=sys.stderr)
        return error.exit_code
    except EXPECTED as error:
        if os.environ.get("QUIETUS_DEBUG") and error.__context__:
            traceback.print_exception(error.__context__)
        print(explain(error), file=sys.stderr)
    except Exception as error:
        if os.environ.get("QUIETUS_DEBUG"):
            raise
        why = f"Quietus hit a fault ({error!r}). Set QUIETUS_DEBUG=1 to see where."
        print(safe(why), file=sys.stderr)
    return 1


def _show_version(asked: bool) -> None:
    if asked:
        print(f"quietus {version('quietus')}")
        raise typer.Exit


def _quietus(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play tabletop games online. Start with: quietus play --tutorial"""
