"""A bare client that shares no code with the server, and checks the stream as it reads."""

import asyncio
import json
import secrets

import msgpack
from websockets.asyncio.client import connect


def merged(target, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value)
    return result


class Wire:
    @classmethod
    async def open(cls, url, codec="msgpack", **options):
        wire = cls()
        wire.binary = codec == "msgpack"
        subprotocols = [f"quietus.v1.{codec}"] if codec else None
        # With a full queue, a wire that is read seldom would miss its pongs.
        options.setdefault("max_queue", None)
        wire.socket = await connect(url, subprotocols=subprotocols, **options)
        wire.received, wire.bytes = [], b""
        wire.view, wire.seq = {}, 0
        return wire

    @property
    def events(self):
        return [event for push in self.pushes("update") for event in push["events"]]

    def pushes(self, kind):
        return [message for message in self.received if message["type"] == kind]

    async def send(self, kind, /, **fields):
        message = {"type": kind, "id": secrets.token_hex(6), **fields}
        await self.socket.send(msgpack.packb(message) if self.binary else json.dumps(message))
        return message["id"]

    async def receive(self):
        async with asyncio.timeout(30):
            frame = await self.socket.recv()
        assert isinstance(frame, bytes) == self.binary
        self.bytes += frame if self.binary else frame.encode()
        message = msgpack.unpackb(frame) if self.binary else json.loads(frame)
        self.received.append(message)
        if message["type"] == "snapshot":
            self.view, self.seq, self.epoch = message["view"], message["seq"], message["epoch"]
        elif message["type"] == "update":
            assert message["seq"] == self.seq + 1
            self.view, self.seq = merged(self.view, message["patch"]), message["seq"]
        return message

    async def next(self, **fields):
        """The next message that has these fields."""
        while not fields.items() <= (message := await self.receive()).items():
            pass
        return message

    async def request(self, kind, /, **fields):
        return await self.next(id=await self.send(kind, **fields))

    async def ok(self, kind, /, **fields):
        reply = await self.request(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, kind, /, **fields):
        """The error's code."""
        reply = await self.request(kind, **fields)
        assert reply["type"] == "error", reply
        assert reply["message"]
        return reply["code"]

    async def hello(self, name, token=None):
        reply = await self.ok("hello", name=name, token=token)
        self.player, self.token = reply["player"], reply["token"]

    async def join(self, **fields):
        reply = await self.ok("join", **fields)
        self.table, self.invite, self.watch = reply["table"], reply.get("invite"), reply["watch"]
        return reply

    async def act(self, role, command, **fields):
        return await self.ok("act", role=role, command=command, **fields)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition(self.view):
                await self.receive()
        return self.view

    async def reach(self, seq):
        return await self.until(lambda view: self.seq >= seq)

    async def status(self, **fields):
        return await self.ok("status", **fields)

    async def offers(self):
        """The ways on, by kind."""
        return {offer["kind"]: offer for offer in reversed((await self.status())["offers"])}

    async def accept(self, kind):
        request = dict((await self.offers())[kind]["request"])
        if request["type"] == "join":
            return await self.join(**{key: request[key] for key in request if key != "type"})
        return await self.ok(request.pop("type"), **request)

    async def see_online(self, *others):
        players = {other.player for other in others}
        while not players <= set((await self._presence())["online"]):
            await self.next(kind="presence")

    async def see_leave(self, *others):
        """Their connections drop, and this one hears of it."""
        gone = {other.player for other in others}
        await self.see_online(*others)
        for other in others:
            other.abort()
        while gone & set((await self.next(kind="presence"))["online"]):
            pass

    async def _presence(self):
        heard = [push for push in self.pushes("signal") if push["kind"] == "presence"]
        return heard[-1] if heard else await self.next(kind="presence")

    def abort(self):
        self.socket.transport.abort()
