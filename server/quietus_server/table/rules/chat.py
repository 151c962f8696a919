"""Chat lines, and the host's deleting one."""

from quietus_protocol.errors import RequestError
from quietus_protocol.requests import Chat, DeleteChat
from quietus_server.table import allowances, names
from quietus_server.table.draft import Draft, forbidden
from quietus_server.table.records import Record
from quietus_server.table.rules.members import REMOVED


def say(draft: Draft, request: Chat) -> None:
    caller, info = draft.caller, draft.info
    name = draft.name
    if caller.spectator:
        if caller.player in info.removed:
            raise forbidden(REMOVED)
        if not info.settings.spectator_chat:
            raise forbidden("The host has not allowed spectators to chat.")
        if not allowances.has_spoken(draft.table.state, caller.player):
            draft.record.counter = allowances.NEW_SPECTATORS
        others = [member.name for key, member in info.players.items() if key != caller.player]
        name = names.distinct(caller.name, others, draft.limits.name)
    message = names.checked_text(request.text, "A chat line", draft.limits.chat)
    draft.record.events.append(
        {
            "type": "chat",
            "text": f"{name}{' (watching)' if caller.spectator else ''}: {message}",
            "player": caller.player,
            "name": name,
            "message": message,
            "time": int(draft.context.now),
            "spectator": caller.spectator,
        }
    )


def delete(draft: Draft, request: DeleteChat, line: Record | None) -> None:
    draft.require_host("delete a chat line")
    if request.seq in draft.table.state.deleted_chat:
        return
    if line is None or not any(event["type"] == "chat" for event in line.events):
        raise RequestError("not_found", "There is no chat line with that number.")
    draft.record.deleted_chat = request.seq
    text = f"{draft.name} deletes a chat line."
    draft.record.events.append({"type": "chat_deleted", "text": text, "seq": request.seq})
