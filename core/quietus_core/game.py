"""The interface between a game's rules and everything that hosts them.

A game needs only the methods of `Game`. All that `GameInfo` has a default for is optional.

*Plain data* is what survives JSON, MessagePack and a merge patch: maps with string keys, lists,
strings, booleans, finite floats and integers within 2**53. It holds no None and no tuple.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from quietus_core.dice import Dice

Role: TypeAlias = str
Options: TypeAlias = Mapping[str, Any]
View: TypeAlias = dict[str, Any]

S = TypeVar("S")


class Refused(Exception):
    """The rules say no, and nothing has changed.

    `code` is `illegal` or `not_your_turn` for a command, and `bad_request` for options, files
    and questions. `why` is a sentence that a player can act on.
    """

    def __init__(self, code: str, why: str) -> None:
        super().__init__(code, why)
        self.code = code
        self.why = why

    def __str__(self) -> str:
        return self.why


class Event(Struct, frozen=True):
    """Something that happened: a ready sentence, and plain data to animate it.

    Faces listed under `data["dice"]` must be rolls of this command, in the order rolled, so that
    a replay can be checked against the seed. An `audience` hides the event from all other roles
    and from spectators. An `irreversible` event bars undo, as any roll does. One that `reveals`
    tells of something that was hidden and that the view does not go on to show; it bars undo too.
    `data` cannot have the keys `type` and `text`.
    """

    type: str
    text: str
    data: Mapping[str, Any] = {}
    audience: frozenset[Role] | None = None
    irreversible: bool = False
    reveals: bool = False

    def plain(self) -> View:
        plain = {"type": "", "text": "", **self.data}
        plain["type"], plain["text"] = self.type, self.text
        return plain


class Vary(Struct, frozen=True):
    """How a choice may be varied: `stem`, then `least` to `most` of the words in `among`.

    `among` pairs each word with its label, and `chosen` are those in the choice as it stands.
    The rules may still refuse a variation, as when it pays too little.
    """

    stem: str
    among: tuple[tuple[str, str], ...]
    least: int
    most: int
    chosen: tuple[str, ...] = ()

    def plain(self) -> View:
        among = [list(pair) for pair in self.among]
        bounds = {"least": self.least, "most": self.most}
        return {"stem": self.stem, "among": among, **bounds, "chosen": list(self.chosen)}


class Choice(Struct, frozen=True):
    """A whole command that `apply` accepts, with plain data for a board to show beforehand.

    `data` cannot have the keys `command`, `label` and `vary`.
    """

    command: str
    label: str
    data: Mapping[str, Any] = {}
    vary: Vary | None = None

    def plain(self) -> View:
        plain: View = {"command": "", "label": "", **self.data}
        plain["command"], plain["label"] = self.command, self.label
        if self.vary:
            plain["vary"] = self.vary.plain()
        return plain


class Prompt(Struct, frozen=True, omit_defaults=True):
    """A question that an awaited role must answer, such as whether to react.

    While its `id` stays the same, others' moves do not make an answer stale, so a new question
    needs a new id. The timer answers with `default`, a command, if there is one. Nobody else
    learns who is asked a `private` prompt, which needs a private role and a default.
    """

    id: str
    text: str
    default: str = ""
    private: bool = False


class Outcome(Struct, frozen=True):
    """How a game ended: `result` is a short word such as `won`, and `reason` a sentence.

    Between rivals, `result` is the role or team that won, or `draw`. `data` cannot have the keys
    `result`, `reason` and `scores`.
    """

    result: str
    reason: str
    data: Mapping[str, Any] = {}
    scores: Mapping[Role, float] = {}

    def plain(self) -> View:
        plain: View = {"result": "", "reason": "", **self.data}
        plain["result"], plain["reason"] = self.result, self.reason
        if self.scores:
            plain["scores"] = dict(self.scores)
        return plain


class Option(Struct, frozen=True, omit_defaults=True):
    """One field of the form for a table or a role.

    A `file` is sent as its text, a `flag` as a boolean, and `several` as a list of its `choices`,
    whose length is within any `bounds`.

    A `secret` one is for the restricted private roles, and only its author hands those out.
    """

    name: str
    label: str
    help: str
    kind: Literal["choice", "number", "text", "file", "flag", "several"]
    default: str | int | bool | tuple[str, ...] = ""
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    bounds: tuple[int, int] | None = None
    secret: bool = False


class RoleInfo(Struct, frozen=True, omit_defaults=True):
    """What a table must know about a role.

    Only the host hands out a `restricted` role. `view` is told of `private` roles alone, so a
    role that sees more than a spectator must say so. No server bot plays a role without `bots`.

    Roles of one `team` are allies, and whoever plays for a team is a rival of every role outside
    it. Leave it empty in a co-operative game and for a neutral role, such as a referee.

    An `optional` role that is empty at the start drops out: see `GameInfo.narrow`. Its holder
    sets a role's `options` in the lobby, and `prepare` gets them as `asked["seats"][role]`.
    """

    label: str
    summary: str = ""
    restricted: bool = False
    private: bool = False
    bots: bool = True
    team: str = ""
    optional: bool = False
    options: tuple[Option, ...] = ()


class Setup(Struct, frozen=True):
    """Checked options, as plain data.

    `options` holds all the content that the rules will read. The table stores it and never sends
    it. Everyone sees `shown` (the options in short, with no secret) and, in the lobby, `preview`.
    `seats` is what everyone sees of each role's own options.
    """

    options: Options
    shown: Options
    preview: View = {}
    seats: Mapping[Role, Options] = {}


class Move(NamedTuple):
    """A bot's decision. The `reason` is shown when the move is offered as a hint."""

    role: Role
    command: str
    reason: str = ""


class Turn(Struct, frozen=True):
    """All that a bot knows when it must act, which is what a person in its seats would know.

    `roles` are those of its `held` roles that the game waits for. `view` is the game's view,
    and must not be changed. `choices` is worked out only when called. `events` are those since the
    start of its own last move, as plain data, and `prompts` what its roles are asked.

    In a game that has `redeal`, each call of `imagine` gives a state in which all that these seats
    cannot see has been dealt afresh. The bot can play it forward with the game's own `apply`.

    `orders` are the standing orders that teammates have given to its roles.
    """

    view: View
    roles: tuple[Role, ...]
    held: tuple[Role, ...]
    choices: Callable[[Role], list[Choice]]
    random: Random
    events: Sequence[View] = ()
    prompts: Mapping[Role, Prompt] = {}
    imagine: Callable[[], Any] | None = None
    orders: Mapping[Role, str] = {}


class Bot(Protocol):
    def choose(self, turn: Turn) -> Move:
        """Pick a command. A bot may remember earlier turns, but must cope without them."""


class Intent(Struct, frozen=True):
    """What a bot means to do next, in a line. If it cannot obey its order, the line says why."""

    text: str
    obeys: bool = True


class Orders(Protocol):
    """Standing orders to bots. The table stores them, and the order `free` ends one."""

    def check(self, state: Any, role: Role, order: str) -> tuple[str, str]:
        """The order as bots will read it, and in words that follow "to"; or `Refused`."""

    def intent(
        self,
        state: Any,
        role: Role,
        order: str,
        bot: str,
        held: Sequence[Role],
        orders: Mapping[Role, str],
    ) -> Intent:
        """Everyone sees the result, and it must be quick.

        `order` is empty if there is none, and `bot` if a program of someone's own has the role.
        `held` are all the roles that the bot plays together, and `orders` theirs.
        """


class Headline(Struct, frozen=True):
    """A game's line in a list: its mission, and its round once it has begun.

    `daily` is the ISO date of the challenge that this is. Tables of one date and one `mission`
    share a ladder, by the integer `score` in their outcomes' data.
    """

    mission: str = ""
    round: int = 0
    daily: str = ""


class SideTable(Struct, frozen=True):
    """A game at another table, which the holder of `role` must play for this game to go on.

    `key` names it for the whole of this game. `invite` is what `Service.opened` was given, or a
    link that ends in `#` and that code; it is empty until then. `label` is what people call it
    within a sentence, if not by its title.
    """

    key: str
    game: str
    title: str
    role: Role
    options: Options = {}
    invite: str = ""
    label: str = ""


class Service(Protocol):
    """Lets the server fill a role that opens side tables and reports how they ended."""

    def tables(self, view: View) -> Sequence[SideTable]:
        """Those to be opened or being played, from the game's view as the service's role has it."""

    def opened(self, key: str, invite: str, watch: str) -> str:
        """The command that gives the game a side table's codes."""

    def ended(self, key: str, view: View) -> str:
        """The command that reports a side table's last view, which is empty if it was lost."""


class Report(Struct, frozen=True):
    """What a game makes of a user's file: a `picture` of it, and `mistakes` or else a `summary`."""

    summary: str = ""
    picture: str = ""
    mistakes: Sequence[str] = ()


class GameInfo(Struct, frozen=True):
    """A game's entry in the catalogue, and the parts of the interface that are optional."""

    name: str
    title: str
    summary: str
    version: int
    """That of the data which `dump` gives."""
    options: tuple[Option, ...]
    bots: Mapping[str, Callable[[], Bot]]
    default_bot: str
    rules: Callable[[], str]
    """The rulebook, as Markdown."""
    patience: float = 120
    """Seconds that play must stand still before a rival may have a bot cover for someone."""
    personal: Callable[[Any], Sequence[Role]] | None = None
    """The roles whose decision in a state is a person's word, which no covering bot may give."""
    teams: Callable[[Any], Mapping[Role, str]] | None = None
    """Each role's team in a state, if that can change."""
    services: Mapping[Role, Service] = {}
    narrow: Callable[[Options, Sequence[Role]], Options] | None = None
    """The options for a game of these roles alone, or `Refused`. A game with optional roles needs
    it. It is called before every `start`, must be quick, and `roles` of its result gives just them.
    """
    prompts: Callable[[Any], Mapping[Role, Prompt]] | None = None
    """What awaited roles are being asked in a state. An ordinary turn needs no prompt."""
    redeal: Callable[[Any, frozenset[Role], Random], Any] | None = None
    """A state that looks the same to these roles, with all else dealt afresh.

    The result must depend only on what they can see and on `random`: it is sent to their bots,
    with the options, unless one of those is `secret`.
    """
    opens_at_end: bool = False
    """Whether anyone may see every private view and event once the game is over."""
    static: Path | None = None
    """A folder of files for the browser, with a `renderer.js`."""
    draw: Callable[[View], str] | None = None
    """A view, or the lobby's preview, as plain text about 80 columns wide."""
    draw_secrets: Callable[[View], str] | None = None
    """What `draw` leaves out of a private view because others may be looking. It is asked for."""
    checks: Mapping[str, Callable[[str], Report]] = {}
    """For each kind of file that users write, such as `deck`: a check of its text, or `Refused`."""
    scenario: Callable[[Mapping[str, Any]], Any] | None = None
    """Plays a parsed scenario file, less its `game` key, into a `quietus_core.scenarios.Result`; or
    raises `Refused`. Without it, a scenario is played from the start of the game.
    """
    questions: Callable[[Any], Sequence[str]] | None = None
    """Some questions that `ask` may answer in a state, whoever asks. The conformance suite puts
    them to every viewer, so name hidden things too.
    """
    headline: Callable[[Options, View], Headline] | None = None
    """From `Setup.shown` and the spectators' view, which is empty in the lobby. Any released
    version may have stored them.
    """
    orders: Orders | None = None
    no_secrets: bool = False
    """Whether a state holds only what everyone may know. Then a running game can be forked, and
    `ask` is told no roles, so that one answer serves all.
    """
    brief_choices: Callable[[Any, Role], list[Choice]] | None = None
    """The same commands as `choices`, less the data that is dear to work out and seldom shown."""
    playout_bot: str = ""
    """A quick bot with which to estimate chances in a review, if the default is too slow."""
    collect: Callable[[Sequence[Path]], "Game[Any]"] | None = None
    """The same game with an owner's files or folders added to its content, or `Refused`."""
    notices: Sequence[str] = ()
    """What `collect` had to leave out, each with its place."""
    audit: Callable[[Sequence[Path], bool], tuple[Report, View]] | None = None
    """What the game makes of the files that `collect` would add, in words and as plain data. The
    flag asks for every item, and not only those at fault.
    """
    recall: Callable[[Options, Options], Options] | None = None
    """From what a table asked for and its options: what to ask for to get the same content where
    it is not installed.
    """
    out: Callable[[Any], Sequence[Role]] | None = None
    """The roles that have no more turns in a state, such as the dead."""


class Game(Protocol[S]):
    """Pure, synchronous rules. No method changes a state or anything that it returned earlier."""

    @property
    def info(self) -> GameInfo: ...

    def prepare(self, asked: Options, today: date) -> Setup:
        """Check what a host asked for and resolve its content, or raise `Refused`.

        Every other method that takes options is given the `options` of this result.
        """

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        """The roles, in table order."""

    def start(self, options: Options, dice: Dice) -> tuple[S, list[Event]]: ...

    def apply(self, state: S, role: Role, command: str, dice: Dice) -> tuple[S, list[Event]]:
        """Run on until someone must decide, or raise `Refused` before any die is rolled."""

    def waiting(self, state: S) -> Sequence[Role]:
        """Who must act. It is empty exactly when there is an outcome."""

    def choices(self, state: S, role: Role) -> list[Choice]:
        """Commands that `apply` accepts now. Free-form commands may be left out."""

    def ask(self, state: S, roles: frozenset[Role], question: str) -> View:
        """Answer a read-only question from a viewer with these roles, or raise `Refused`."""

    def view(self, state: S, roles: frozenset[Role]) -> View:
        """The position, as plain data. A part returned as the same object costs nothing to diff."""

    def outcome(self, state: S) -> Outcome | None: ...

    def dump(self, state: S) -> View:
        """The state as plain data, without the content that `options` holds."""

    def load(self, options: Options, data: View, version: int) -> S:
        """The inverse of `dump`, migrating data that an earlier `version` wrote."""
