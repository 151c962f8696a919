"""Playing and watching line by line."""

import asyncio
from collections.abc import Sequence

from quietus_client.concurrency import first
from quietus_client.failure import Failure, explain
from quietus_client.plain.console import Console
from quietus_client.plain.narrator import Narrator
from quietus_client.plain.waiting import bots_are_done
from quietus_client.sdk.client import Client
from quietus_client.sdk.notices import Snapshot
from quietus_client.table.event_text import named
from quietus_client.text import safe, undecoded
from quietus_client.typed import Erased, parse, run_line
from quietus_core.game import Role
from quietus_protocol.errors import RequestError

_HELP = """\
  board [secrets|on|off]   Show the board, with its secrets; or start or stop showing it unasked.
  quit                     Go. Your seats are kept, and the game is saved."""
_GRACE_SECONDS = 0.2


async def play(client: Client, notes: Sequence[str] = ()) -> None:
    """Until `quit` or the end of input. A spectator who types nothing stays to the game's end."""
    await _Session(client).run(notes)


class _Session:
    def __init__(self, client: Client) -> None:
        self._client, self._console = client, Console()
        self._narrator = Narrator(client, self._console, self._prompt)
        self._reading = False
        self._scripted = self._unseen = False
        self._last_role: Role | None = None

    async def run(self, notes: Sequence[str]) -> None:
        client, notices = self._client, self._narrator.notices
        for note in notes:
            self._console.say(safe(note))
        if client.access:
            notices.put_nowait(Snapshot(client.seq, client.view))
        else:
            self._console.say(await run_line(client, "tables"))
        with client.listening(notices.put_nowait):
            try:
                await first(self._converse(), self._narrator.run(), client.ended())
            except Erased as farewell:
                self._console.say(str(farewell))

    async def _converse(self) -> None:
        while (line := await self._next_line()) is not None:
            if line and not self._console.interactive:
                self._scripted = True
                self._console.say(safe(f"> {line[:600]}"))
            seated = bool(self._client.access)
            match line.casefold().removeprefix("/").split():
                case ["quit" | "exit" | "q"]:
                    break
                case ["board", "on" | "off" as switch]:
                    self._narrator.draws_board = switch == "on"
                case ["board"] if seated:
                    self._narrator.draw(self._client.view)
                case ["board", "secrets"] if seated:
                    self._narrator.draw(self._client.view, secrets=True)
                case ["help" | "?"]:
                    self._console.say(f"{await run_line(self._client, '/help')}\n{_HELP}")
                case ["leave", "table"]:
                    if await self._carry_out(line):
                        break
                case _:
                    await self._carry_out(line)
        await self._narrator.notices.join()

    async def _carry_out(self, line: str) -> bool:
        client = self._client
        sight = None if self._unseen else self._narrator.sight
        if line and not client.connected:
            self._console.say("Waiting for the connection. That line goes when it is back.")
        seen = self._narrator.seen_when_typed() if sight and self._console.interactive else None
        self._narrator.carrying_out = True
        try:
            reply = await run_line(client, line, self._role(), sight, seen)
            done = True
            if client.access:
                named = parse(line, client.view["table"]["roles"], client.roles).role
                self._last_role = named or self._last_role
        except RequestError as refusal:
            reply, done = f"Refused: {explain(refusal)}", False
        await self._narrator.notices.join()
        self._narrator.carrying_out = False
        self._console.say(reply)
        return done

    async def _next_line(self) -> str | None:
        client, console = self._client, self._console
        try:
            if client.access and not console.interactive:
                # A script's next line is meant for the position after the bots have moved.
                await client.until(lambda _: bots_are_done(client))
            await self._narrator.notices.join()
            self._reading = True
            self._prompt()
            self._unseen = console.is_scripted()
            if console.interactive or client.access != "spectator":
                return await first(console.read(), self._dismissal())
            line = await first(console.read(), self._game_over())
            if line is None and not self._scripted:
                await client.until(lambda view: "outcome" in view)
            return line
        except UnicodeDecodeError as error:
            console.say(f"Refused: {undecoded(error)}")
            return ""
        except RequestError as dismissal:
            await self._narrator.notices.join()
            raise Failure(safe(dismissal)) from None
        finally:
            self._reading = False

    async def _dismissal(self) -> None:
        await self._client.until(lambda _: False)

    async def _game_over(self) -> None:
        await self._client.until(lambda view: "outcome" in view)
        # Lines that are already waiting, such as `rematch`, come first.
        await asyncio.sleep(_GRACE_SECONDS)

    def _role(self) -> Role | None:
        """Who a line with no role is for: the one last named, while the game waits for it."""
        roles = self._client.awaited or self._client.roles
        return self._last_role if self._last_role in roles else next(iter(roles), None)

    def _prompt(self) -> None:
        if self._reading:
            role = self._role() if self._client.awaited else None
            self._console.prompt(safe(f"{named(role or '', self._client.view)}> "))
