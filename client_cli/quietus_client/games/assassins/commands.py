"""The typed commands for the score, the enemy's move and saving a position."""

from quietus_client.games.assassins import reports
from quietus_client.saving import save_here
from quietus_client.sdk.client import Client
from quietus_client.table.lookup import refusal
from quietus_client.typed.command import Asked, Command
from quietus_core.game import View


def _at_table(client: Client) -> bool:
    return bool(client.view.get("table", {}).get("game") == "assassins")


def _game(asked: Asked, verb: str) -> View:
    if not _at_table(asked.client):
        raise refusal(f"Only the assassins' game has the command {verb}.")
    if asked.rest:
        raise refusal(f"Type {verb} with nothing after it.")
    if "game" not in asked.client.view:
        raise refusal("The game has not started.")
    game: View = asked.client.view["game"]
    return game


async def _score(asked: Asked) -> list[str]:
    rows = reports.score(_game(asked, "score"))
    return [row.plain for row in rows] or ["This game has no score."]


async def _threats(asked: Asked) -> list[str]:
    _game(asked, "threats")
    return [row.plain for row in reports.enemy_move(await asked.client.ask("threats"))]


async def _scenario(asked: Asked) -> list[str]:
    _game(asked, "scenario")
    saved = await asked.client.ask("scenario")
    return [f"Saved as {save_here(saved['name'], saved['text'].encode())}"]


COMMANDS = (
    Command("score", "The score, item by item.", _at_table, _score),
    Command("threats", "The enemy's move, and what is left in both decks.", _at_table, _threats),
    Command("scenario", "Save this position as a file in this folder.", _at_table, _scenario),
)
