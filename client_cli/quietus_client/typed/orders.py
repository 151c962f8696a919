"""The typed commands that give bots standing orders, and ask what they mean to do."""

from quietus_client.sdk.client import Client
from quietus_client.table.event_text import named, role_name
from quietus_client.table.lookup import match_role, refusal
from quietus_client.typed.command import Asked, command
from quietus_core.game import Role


async def _intents(client: Client, only: Role | None = None) -> list[str]:
    intents, view = (await client.request("intents"))["intents"], client.view
    return [
        role_name(view, role)
        + (f" (ordered: {named(intent['order'], view)})" if intent.get("order") else "")
        + f": {named(intent['text'], view)}"
        for role, intent in intents.items()
        if only in (None, role)
    ]


@command("order ROLE ORDER", "Give a teammate's bot a standing order; free ends it.")
async def _order(asked: Asked) -> list[str]:
    who, order, *_ = [*asked.rest.split(None, 1), "", ""]
    if not order:
        raise refusal("Name a bot's role and its order, as in: order ROLE hold.")
    role = match_role(who, asked.table["roles"], asked.table)
    await asked.client.request("instruct", role=role, order=order)
    return await _intents(asked.client, role)


@command("intents", "Say what each bot means to do next.", "anyone")
async def _list_intents(asked: Asked) -> list[str]:
    return await _intents(asked.client) or ["No bot here has anything to tell."]
