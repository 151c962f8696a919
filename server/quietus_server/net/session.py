"""One connection: who it is, which table it follows, and a reply to each of its requests."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from time import perf_counter
from typing import Any, NamedTuple

from msgspec import structs

from quietus_core.game import Refused
from quietus_core.registry import find_game
from quietus_protocol import requests
from quietus_protocol.codecs import check_plain
from quietus_protocol.errors import RequestError
from quietus_server.admin.erasure import erase_player
from quietus_server.catalogue import catalogue
from quietus_server.connections.admission import Admission, Bucket
from quietus_server.connections.peer import PULSE_SECONDS, Peer
from quietus_server.journal.interface import Unavailable
from quietus_server.live.audience import Viewer
from quietus_server.live.hub import Hub
from quietus_server.live.opening import Opening, TableOpener
from quietus_server.live.table import LiveTable, NoSuchTable
from quietus_server.logs import log
from quietus_server.net import reads
from quietus_server.net.changes import Changes
from quietus_server.net.questions import Questions, declare_help
from quietus_server.node import Node
from quietus_server.past.ladder import ladder
from quietus_server.past.lists import Lists
from quietus_server.past.reviewer import Reviewer
from quietus_server.slow_lanes import Overran
from quietus_server.table import codes, names
from quietus_server.table.draft import Caller
from quietus_server.table.position import Position
from quietus_server.table.records import Damaged
from quietus_server.table.rules import members
from quietus_server.watchdog import METER, Meter

Reply = dict[str, Any]

_SAFE_TOKEN = 16
_SECONDS_FOR_A_BYTE = 2e-8
"""About what it costs to read, encode and send."""
_AT_A_TABLE = {
    *requests.Change.__subclasses__(),
    *(requests.Choices, requests.Ask, requests.Status, requests.History, requests.Signal),
    *(requests.Intents, requests.Hint, requests.Imagine, requests.Review),
}


class Services(NamedTuple):
    node: Node
    admission: Admission
    hub: Hub
    opener: TableOpener
    changes: Changes
    questions: Questions
    lists: Lists
    reviewer: Reviewer


class Session:
    """Answers one connection's requests, one at a time."""

    def __init__(self, services: Services, peer: Peer, address: str) -> None:
        self._node, self._admission, self._hub, self._opener = services[:4]
        self._changes, self._questions, self._lists, self._reviewer = services[4:]
        self._peer = peer
        self._address = address
        self._bucket = self._admission.request_bucket()
        self._cpu = self._admission.cpu_bucket()
        METER.set(meter := Meter())
        self._meter = meter
        self._token = ""
        self._keyed = False
        self.caller: Caller | None = None
        self._following: tuple[LiveTable, Viewer] | None = None
        self._last_table = ""

    async def answer(self, frame: str | bytes) -> None:
        """Send exactly one reply to the frame."""
        peer, request_id, began = self._peer, "", perf_counter()
        if peer.unwritten:
            # Receiving a queued frame does not yield, so a burst would otherwise hold up everyone.
            await asyncio.sleep(0)
        limited = self._bucket and self._over_rate(self._bucket)
        peer.outbox.waiting[peer] = None
        try:
            message = peer.codec.decode(frame)
            request_id = requests.request_id(message)
            check_plain(message, self._node.settings.limits.nesting)
            request = requests.parse(message)
            reply = await (self._repeat(request, limited) if limited else self._serve(request))
            # A change gives only its `seq`.
            fields = {"seq": reply} if isinstance(reply, int) else reply
            peer.send({"type": "ok", "id": request_id, **fields})
        except Exception as error:
            # An exception that outlived this block would keep the frame alive, through a cycle.
            refusal, limited = self._explain(error).reply(request_id), None
            self._node.metrics.errors.labels(refusal["code"]).inc()
            peer.send(refusal)
            error.__traceback__ = None
        else:
            if type(request) is requests.Act:
                self._node.metrics.command_seconds.observe(perf_counter() - began)
        finally:
            del peer.outbox.waiting[peer]
        if self._bucket and (delay := self._delay()) > 0:
            await self._rest(delay)

    def unfollow(self) -> None:
        if self._following:
            (live, viewer), self._following = self._following, None
            live.unfollow(viewer)
            self._hub.release(live)

    def _delay(self) -> float:
        """A client that costs more than its share is not refused, but has to wait."""
        cost = self._meter.seconds + len(self._peer.unwritten) * _SECONDS_FOR_A_BYTE
        self._meter.seconds = 0
        return self._admission.delay(self._cpu, self._address, cost)

    async def _rest(self, seconds: float) -> None:
        """The client may have sent its next request, and must not take the node for frozen."""
        self._peer.outbox.waiting[self._peer] = None
        try:
            await asyncio.sleep(seconds)
        finally:
            del self._peer.outbox.waiting[self._peer]

    def _over_rate(self, bucket: Bucket) -> RequestError | None:
        try:
            bucket.take(self._node.steady(), "Too many requests.")
        except RequestError as refusal:
            return refusal
        return None

    async def _repeat(self, request: requests.Request, refusal: RequestError) -> Reply:
        """The original reply if the request took effect before, and else the refusal."""
        if self.caller and isinstance(request, Opening):
            if reply := await self._opener.created(self.caller, request):
                return reply
        elif self.caller and isinstance(request, requests.Change):
            table_id = request.table or self._last_table
            with suppress(NoSuchTable):
                async with self._hub.using(table_id) as live:
                    if seq := live.table.receipt(self.caller.player, request):
                        return {"seq": seq}
        raise refusal

    def _serve(self, request: requests.Request) -> Awaitable[Reply | int]:
        if type(request) is requests.Hello:
            return self._hello(request)
        if self.caller is None:
            raise RequestError("bad_request", "Say `hello` first.")
        if not (self._following and type(request) in _AT_A_TABLE and self._follows(request)):
            return self._serve_anywhere(self.caller, request)
        live, viewer = self._following
        if isinstance(request, requests.Change):
            return self._changes.change(live, viewer.caller, request, self._address)
        return self._read_afresh(live, viewer, request)

    async def _serve_anywhere(self, caller: Caller, request: requests.Request) -> Reply:
        match request:
            case requests.Erase():
                return await self._erase(caller)
            case requests.Games():
                return {"games": catalogue(self._node.settings.static)}
            case requests.Rules():
                return {"text": find_game(request.game).info.rules()}
            case requests.Tables():
                return await self._lists.tables(caller.player, request)
            case requests.PlayerRecord():
                return {"records": await self._lists.record(caller.player)}
            case requests.Ladder():
                return await ladder(self._node, caller.player, request)
            case requests.Again() | requests.Fork():
                return await self._copy(caller, request)
            case requests.Create():
                return await self._create(caller, request)
            case requests.Join():
                return await self._join(caller, request)
        why = "That is not the table you are at." if self._following else "Join a table first."
        return await self._repeat(request, RequestError("bad_request", why))

    def _follows(self, request: requests.Request) -> bool:
        return self._following is not None and request.table in (None, self._following[0].id)

    async def _hello(self, request: requests.Hello) -> Reply:
        settings = self._node.settings
        name = names.checked_name(request.name, settings.limits.name)
        if self._token and not codes.matches(request.token or self._token, self._token):
            raise RequestError("bad_request", "This connection already belongs to another player.")
        self._peer.wants_pulse |= request.pulse
        token = self._token or request.token or codes.new_secret()
        player = codes.player_id(token)
        await self._hub.bans.admit(self._peer.socket, player, self._address)
        self._keyed = self._keyed or self._opener.has_key(request.key)
        reply = {
            "player": player,
            "token": token,
            "may_create": self._keyed,
            "public_tables": settings.public_tables,
        }
        if self._peer.wants_pulse:
            reply["pulse"] = PULSE_SECONDS
        if len(token) < _SAFE_TOKEN:
            if not self._token:
                log.warning("a player's token is short enough to guess", player=player)
            reply["warning"] = "Your token is short. Whoever guesses it is you, at every table."
        self._token, self.caller = token, Caller(player, name, request.bot)
        if self._following:
            viewer = self._following[1]
            viewer.caller = structs.replace(viewer.caller, name=name)
        return reply

    async def _erase(self, caller: Caller) -> Reply:
        # It reads the whole store, so it is rationed as new tables are.
        self._admission.count_new_table(self._address)
        count = await erase_player(self._node.journal, caller.player, self._node.clock())
        await self._hub.notice_edits()
        return {"tables": count}

    async def _create(self, caller: Caller, request: requests.Create) -> Reply:
        at = None
        if self._following and not self._following[1].caller.spectator:
            await (live := self._following[0]).refresh()
            at = live.table
        return await self._opener.create(caller, request, self._address, keyed=self._keyed, at=at)

    async def _copy(self, caller: Caller, request: requests.Again | requests.Fork) -> Reply:
        """The old table is the one followed, or any that the caller could join without a code."""
        if reply := await self._opener.created(caller, request):
            return reply
        followed = self._following[1].caller if self._following and self._follows(request) else None
        if not (request.table or followed):
            raise RequestError("bad_request", "Name a `table`, or join one first.")
        async with self._hub.using(request.table or self._last_table) as live:
            spectator = (
                followed.spectator if followed else live.admit(caller.player, requests.Join())
            )
            old = live.draft(structs.replace(caller, spectator=spectator), "")
            if isinstance(request, requests.Again):
                return await self._opener.again(old, request, self._address, keyed=self._keyed)

            async def position() -> Position:
                found = await live.positions.at(live.table, request.seq)
                await declare_help(live, old.caller, "tries a position out at another table")
                return found

            return await self._opener.fork(old, request, self._address, position, keyed=self._keyed)

    async def _join(self, caller: Caller, request: requests.Join) -> Reply:
        table_id = codes.table_of(request.code) if request.code else request.table
        if table_id is None:
            raise RequestError("bad_request", "To join, give a `code` or a `table`.")
        async with self._hub.using(table_id) as live:
            if not request.watching:
                await self._enter(live, caller, request)
            spectator = live.admit(caller.player, request)
            self.unfollow()
            caller = structs.replace(caller, spectator=spectator)
            by_code = request.code is not None or caller.player in live.table.info.players
            viewer = Viewer(self._peer, caller, by_code, self.unfollow)
            await live.follow(viewer, request)
            self._hub.retain(live)
            self._following, self._last_table = (live, viewer), live.id
            info = live.table.info
            reply = {"table": live.id, "seq": live.table.seq, "watch": info.watch}
        if request.watching:
            reply["member"] = caller.player in info.players
        if spectator:
            return reply | {"access": "spectator"}
        return reply | {"access": "player", "invite": info.invite}

    async def _enter(self, live: LiveTable, caller: Caller, request: requests.Join) -> None:
        """Store what the caller's coming changes at the table, if anything."""
        info = live.table.info
        if caller.player in info.players:
            if info.previous and members.awaits_program(info, caller.player):
                await live.submit(caller, "claim", members.seat_program, None)
        elif request.code is None and info.previous:
            with suppress(NoSuchTable, Damaged):
                async with self._hub.using(info.previous) as before:
                    old = before.table.info
                    await live.submit(
                        caller, "join", lambda d: members.follow_rematch(d, old), None
                    )
        elif not live.admit(caller.player, request):
            if request.nameless:
                raise RequestError("name_needed", "To play at this table, give your name first.")
            await live.submit(caller, "join", lambda d: members.enter(d, request.code), None)

    async def _read_afresh(
        self, live: LiveTable, viewer: Viewer, request: requests.Request
    ) -> Reply:
        """A refusal stands only if this node was not behind the journal."""
        seq = live.table.seq
        try:
            return await self._read(live, viewer, request)
        except (RequestError, Refused):
            await live.refresh()
            if live.table.seq == seq or not self._following:
                raise
        return await self._read(live, viewer, request)

    def _read(self, live: LiveTable, viewer: Viewer, request: requests.Request) -> Awaitable[Reply]:
        match request:
            case requests.Choices():
                return self._questions.choices(live, viewer, request)
            case requests.Ask():
                return self._questions.ask(live, viewer, request)
            case requests.Status():
                return reads.status(self._node, live, viewer, request)
            case requests.History():
                return reads.history(self._node, live, viewer, request)
            case requests.Intents():
                return self._questions.intents(live, viewer)
            case requests.Hint():
                return self._questions.hint(live, viewer, request, self._address)
            case requests.Imagine():
                return self._questions.imagine(live, viewer, request)
            case requests.Review():
                return self._reviewer.report(live.draft(viewer.caller, ""), request.role)
        assert isinstance(request, requests.Signal)
        return reads.signal(live, viewer, request)

    def _explain(self, error: Exception) -> RequestError:
        match error:
            case RequestError():
                return error
            case Refused():
                return RequestError(error.code, error.why)
            case Unavailable():
                log.warning("store unavailable", table=self._last_table, why=str(error))
                why = "The server cannot reach its store of games right now. Try again shortly."
                return RequestError("unavailable", why)
            case Overran():
                log.error("rules stopped", table=self._last_table, why=str(error))
                why = "The game's rules took too long over that, and were stopped. Nothing changed."
                return RequestError("internal", why)
            case Damaged():
                why = "This table's stored data is damaged. Ask the server's operator for help."
                return RequestError("damaged", why)
        log.error("request failed", table=self._last_table, exc_info=error)
        return RequestError("internal", "That request hit a fault in the server. Nothing changed.")
