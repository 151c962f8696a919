"""The `quietus` command."""

import typer

from quietus_client.commands import serve

app = typer.Typer(
    help="Play tabletop games online.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with local variables would print tokens.
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(serve.backup)


def main() -> None:
    app(prog_name="quietus")
