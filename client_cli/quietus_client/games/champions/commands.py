"""The typed command that words a forecast."""

from quietus_client.sdk.client import Client
from quietus_client.table.lookup import refusal
from quietus_client.typed.command import Asked, Command


def _at_table(client: Client) -> bool:
    return bool(client.view.get("table", {}).get("game") == "champions")


async def _odds(asked: Asked) -> list[str]:
    if not _at_table(asked.client):
        raise refusal("This game has no villain to give odds for.")
    forecast = await asked.client.ask("forecast")
    if "answers" not in forecast:
        return [f"If nobody defends: {forecast['text']}"]
    return [f"{command}: {odds['text']}" for command, odds in forecast["answers"].items()]


ODDS = Command(
    "odds", "What the villain may do, before you end a turn or defend.", _at_table, _odds
)
