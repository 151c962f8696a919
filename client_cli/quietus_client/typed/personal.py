"""The typed commands that read the log, and that keep or remove what is a person's own."""

from quietus_client.access import identity
from quietus_client.table import event_text
from quietus_client.table.lookup import refusal
from quietus_client.table.transcript import Transcript
from quietus_client.typed.command import Asked, command


class Erased(Exception):
    """The person is no longer on the server, so the client must end. The message says so."""


@command("log [chat|secrets]", "Read the whole log, only its chat, or with its secrets.", "anyone")
async def _log(asked: Asked) -> list[str]:
    if (part := asked.rest.casefold()) not in ("", "chat", "secrets"):
        raise refusal("Type log, log chat or log secrets.")
    view, whole = asked.client.view, await Transcript.fetch(asked.client)
    return [
        (f"[chat {seq}] " if event["type"] == "chat" else "")
        + " ".join(event_text.told(event, view, secrets=part == "secrets").split())
        for seq, event in (whole.chat if part == "chat" else whole.lines)
    ] or ["Nobody has said anything."]


@command("delete chat NUMBER", "Delete a chat line for everyone; log chat numbers them.", "host")
async def _delete_chat(asked: Asked) -> None:
    if not asked.rest.isdecimal() or len(asked.rest) > 9:
        raise refusal("Type log chat, and then delete chat with a line's number.")
    await asked.client.request("delete_chat", seq=int(asked.rest))


@command("recovery link", "Show the link that brings you back on any machine.", "tableless")
async def _recovery_link(asked: Asked) -> list[str]:
    link = identity.recovery_link(asked.client)
    return [f"Save it somewhere private, since whoever opens it is you: {link}"]


@command("erase myself", "Erase your names and chat from this server, and go.", "tableless")
async def _erase(asked: Asked) -> None:
    if asked.rest.casefold() != "for good":
        raise refusal(f"{identity.ERASURE} If you mean it, type: erase myself for good")
    raise Erased(await identity.erase(asked.client))
