"""What the player has picked so far, what they point at, and which page is open."""

from collections.abc import Sequence

from quietus_client.games.thebes import pages
from quietus_client.games.thebes.picking import Picking, picks_of
from quietus_core.game import Choice, Role, View

_TURN_STEPS = ("place", "archon", "end")
_HAND_STEPS = (*_TURN_STEPS, "bargain", "discard")
_PASSES = ("end", "stay", "skip")


def _first_target(picking: Picking) -> str:
    """The step's own business. At the end of a turn, that is whatever could still be done."""
    aside = _PASSES + ("helper", "fulfil") * (picking.game["step"]["kind"] in ("place", "archon"))
    main = (spot for spot, led in picking.targets.items() if led[0].data["kind"] not in aside)
    return next(main, next(iter(picking.targets)))


class Selection:
    def __init__(self) -> None:
        self.picking: Picking | None = None
        self.cursor, self.page = "", pages.FIRST
        self.way = self.scrolled = 0
        self.reading = False
        """Whether a lesson is shown in place of what is pointed at."""
        self.under_mouse = ""
        """What the mouse has pointed at since the last pick."""
        self._advice = ""

    @property
    def choice(self) -> Choice | None:
        ways = self.picking.ways(self.cursor) if self.picking and not self.reading else []
        return ways[self.way % len(ways)] if ways else None

    def clear(self) -> None:
        self.picking, self.cursor, self.reading = None, "", False

    def begin(self, game: View, role: Role, choices: Sequence[Choice], guide: View) -> None:
        self._advice = guide["advice"]["command"] if guide else ""
        self._offer(Picking(game, role, choices))
        if guide:
            self.reading = True
            self.open(pages.SHOWING.get(guide["look"], self.page))

    def open(self, page: str) -> None:
        self.page, self.scrolled = page, 0

    def point(self, spot: str) -> None:
        self.cursor, self.way = spot, 0
        if self.picking:
            commands = [choice.command for choice in self.picking.ways(spot)]
            advised = self._advice in commands
            self.way = commands.index(self._advice) if advised else self.picking.best_way(spot)

    def cycle(self, by: int) -> None:
        if self.picking:
            targets = list(self.picking.targets)
            at = targets.index(self.cursor) + by if self.cursor in targets else 0
            self.point(targets[at % len(targets)])

    def pick(self) -> None:
        if self.picking and self.cursor in self.picking.targets:
            self._offer(self.picking.after(self.cursor))

    def back(self) -> None:
        if (picking := self.picking) and picking.made:
            self._offer(picking.before(), picking.spot_of(picking.made[-1]))

    def put_lesson_away(self) -> bool:
        """Whether there was one."""
        reading = self.reading
        if reading and self.picking:
            self._offer(self.picking)
        return reading

    def point_at_pass(self) -> None:
        for choice in self.picking.choices if self.picking else ():
            if self.picking and choice.command in _PASSES:
                self._offer(self.picking.afresh(), picks_of(choice)[0])

    def advise(self, command: str) -> None:
        """Makes all of the command's picks but the last, and points at that."""
        if self.picking:
            self._advice, picking = command, self.picking.afresh()
            while (spot := picking.towards(command)) and not picking.ways(spot):
                picking = picking.after(spot)
            self._offer(picking)

    def _offer(self, picking: Picking, cursor: str = "") -> None:
        self.picking, self.under_mouse, self.reading = picking, "", False
        self.point(cursor or picking.towards(self._advice) or _first_target(picking))
        in_hand = picking.game["step"]["kind"] in _HAND_STEPS
        self.open(pages.SHOWING.get("" if in_hand else self.cursor.partition(":")[0], pages.FIRST))
