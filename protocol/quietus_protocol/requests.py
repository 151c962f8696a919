"""What a client may send."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from quietus_protocol.errors import RequestError

_LONGEST_ID = 200

Key = Annotated[str, Meta(min_length=1, max_length=_LONGEST_ID)]
Seq = Annotated[int, Meta(ge=0)]
Roles = Annotated[list[Key], Meta(min_length=1, max_length=100)]


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    id: str = ""
    table: Key | None = None


# Requests that need no table.


class Hello(Request, frozen=True, tag="hello"):
    name: str
    token: Key | None = None
    bot: bool = False
    key: str | None = None
    pulse: bool = False


class Games(Request, frozen=True, tag="games"):
    pass


class Rules(Request, frozen=True, tag="rules"):
    game: Key


class Tables(Request, frozen=True, tag="tables"):
    before: Key | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 20


class PlayerRecord(Request, frozen=True, tag="record"):
    pass


class Ladder(Request, frozen=True, tag="ladder"):
    game: Key
    day: Key | None = None


class Create(Request, frozen=True, tag="create"):
    game: Key
    options: dict[str, Any] | None = None
    seed: Key | None = None
    settings: dict[str, Any] | None = None
    key: str | None = None


class Again(Request, frozen=True, tag="again"):
    key: str | None = None


class Fork(Request, frozen=True, tag="fork"):
    seq: Seq
    key: str | None = None


class Erase(Request, frozen=True, tag="erase"):
    pass


class Join(Request, frozen=True, tag="join"):
    code: Key | None = None
    since: Seq | None = None
    epoch: str | None = None
    watching: bool = False
    nameless: bool = False


# Requests that read the table being followed, or pass through it.


class History(Request, frozen=True, tag="history"):
    after: Seq = 0
    limit: Annotated[int, Meta(ge=1)] = 200
    private: bool = False


class Imagine(Request, frozen=True, tag="imagine"):
    options: bool = False


class Status(Request, frozen=True, tag="status"):
    menus: bool = False


class Choices(Request, frozen=True, tag="choices"):
    role: Key
    seq: Seq | None = None
    brief: bool = False


class Ask(Request, frozen=True, tag="ask"):
    question: str
    seq: Seq | None = None


class Hint(Request, frozen=True, tag="hint"):
    role: Key | None = None
    seq: Seq | None = None


class Intents(Request, frozen=True, tag="intents"):
    pass


class Review(Request, frozen=True, tag="review"):
    role: Key | None = None


class Signal(Request, frozen=True, tag="signal"):
    kind: Literal["ping", "pointer"]
    data: dict[str, Any] = {}


class Change(Request, frozen=True):
    """A request that is stored as one record, and answered with that record's `seq`."""


class Claim(Change, frozen=True, tag="claim"):
    roles: Roles


class Release(Change, frozen=True, tag="release"):
    roles: Roles


class Assign(Change, frozen=True, tag="assign"):
    roles: Roles
    player: Key


class SeatBot(Change, frozen=True, tag="seat_bot"):
    roles: Roles
    bot: Key | None = None
    keep: bool = False


class Start(Change, frozen=True, tag="start"):
    at: Seq | None = None
    bots: bool = False


class Act(Change, frozen=True, tag="act"):
    role: Key
    command: str
    at: Seq | None = None


class Undo(Change, frozen=True, tag="undo"):
    at: Seq | None = None
    turn: bool = False


class GoAhead(Change, frozen=True, tag="go_ahead"):
    pass


class Instruct(Change, frozen=True, tag="instruct"):
    role: Key
    order: str


class EnterLadder(Change, frozen=True, tag="enter_ladder"):
    enter: bool = True


class Extend(Change, frozen=True, tag="extend"):
    seconds: Annotated[float, Meta(ge=0)] = 0


class Chat(Change, frozen=True, tag="chat"):
    text: str


class DeleteChat(Change, frozen=True, tag="delete_chat"):
    seq: Seq


class Rename(Change, frozen=True, tag="rename"):
    name: str


class Configure(Change, frozen=True, tag="configure"):
    options: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None
    role: Key | None = None


class Pause(Change, frozen=True, tag="pause"):
    paused: bool = True


class Close(Change, frozen=True, tag="close"):
    pass


class HandOver(Change, frozen=True, tag="hand_over"):
    player: Key


class Remove(Change, frozen=True, tag="remove"):
    player: Key


class Renew(Change, frozen=True, tag="renew"):
    code: Literal["invite", "watch"]


class Rematch(Change, frozen=True, tag="rematch"):
    pass


def tag_of(kind: type[Request]) -> str:
    return str(kind.__struct_config__.tag)


_KINDS: dict[str, type[Request]] = {
    tag_of(kind): kind
    for kind in (*Request.__subclasses__(), *Change.__subclasses__())
    if kind is not Change
}


def request_id(message: dict[str, Any]) -> str:
    """The id that a reply must carry, which is empty if the message has no usable one."""
    found = message.get("id")
    return found if type(found) is str and len(found) <= _LONGEST_ID else ""


def parse(message: dict[str, Any]) -> Request:
    """The typed request in a decoded frame, or `RequestError`."""
    if not request_id(message):
        why = f"A request needs an id: a random string of 1 to {_LONGEST_ID} characters."
        raise RequestError("bad_request", why)
    tag = message.get("type")
    if type(tag) is not str or tag not in _KINDS:
        why = f"A request's type must be one of: {', '.join(_KINDS)}."
        raise RequestError("bad_request", why)
    try:
        return msgspec.convert(message, _KINDS[tag])
    except msgspec.ValidationError as error:
        why = f"This `{tag}` request is malformed: {str(error)[:200]}."
        raise RequestError("bad_request", why) from None
