"""`quietus admin`: the operator's commands, which work on the store beside its servers."""

import typer

from quietus_client.commands.admin import people, store, tables

app = typer.Typer(
    help="Look after a server's store, even while it is being served.", no_args_is_help=True
)
app.command()(tables.tables)
app.command()(tables.show)
app.command()(people.players)
app.command()(tables.close)
app.command()(tables.delete)
app.command()(tables.prune)
app.command()(people.ban)
app.command()(people.unban)
app.command()(people.bans)
app.command()(people.data)
app.command()(people.erase)
app.command()(store.check)
