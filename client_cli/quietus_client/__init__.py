"""The client SDK, the terminal clients and the `quietus` command.

The names exported here are public. Every module below is private.
"""

from quietus_client.sdk.autoplay import play_bot
from quietus_client.sdk.client import Client, Created
from quietus_client.sdk.notices import Connected, Notice, Signal, Snapshot, Update
from quietus_core.game import Bot, Choice, Move, Turn
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

__all__ = [
    "Bot",
    "Choice",
    "Client",
    "Connected",
    "Created",
    "Link",
    "Move",
    "Notice",
    "RequestError",
    "Signal",
    "Snapshot",
    "Turn",
    "Update",
    "play_bot",
]
