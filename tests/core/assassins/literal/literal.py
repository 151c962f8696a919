"""The rulebook followed sentence by sentence, slowly, with nothing taken from the engine.

A square is `(board, column, row)`. The engine's masks and caches are checked against this.
"""

from collections import deque
from itertools import count
from types import SimpleNamespace

ASSASSINS = ["vindicare", "callidus", "eversor", "culexus"]
WAYS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
FAR = float("inf")
# Supply, stamina, resilience, Shoot, Fight.
PROFILES = {
    "vindicare": (1, 2, 6, (1, 1), (1, 0)),
    "callidus": (1, 2, 6, (2, 0), (1, 2)),
    "eversor": (1, 2, 6, (2, 0), (3, 0)),
    "culexus": (1, 2, 6, (2, 0), (1, 1)),
    "autogun": (9, 1, 4, (2, 0), (1, 0)),
    "autopistol": (6, 1, 4, (1, 0), (2, 0)),
    "marine": (3, 2, 5, (1, 1), (2, 1)),
    "drask": (1, 3, 6, (2, 1), (3, 1)),
}


class Over(Exception):
    pass


def square(board, name):
    return board, ord(name[0]) - ord("a"), int(name[1:]) - 1


def name_of(at):
    return f"{chr(ord('a') + at[1])}{at[2] + 1}"


def beyond(at, way):
    return at[0], at[1] + WAYS[way][0], at[2] + WAYS[way][1]


def turned(way, quarters):
    return "nesw"[("nesw".index(way) + quarters) % 4]


class World:
    """Sections 1 to 4, and 7."""

    def __init__(self, file):
        self.dice, self.events = deque(file["dice"]), deque(file["events"])
        self.room_deck = list(file["rooms"])
        self.round, self.ritual, self.control = 1, file["ritual"], file["control"]
        self.floor, self.walls, self.arrows, self.entries = set(), set(), {}, {}
        for board in ("sanctum", "temple"):
            self.read_board(board, file[board])
        self.sites = [self.read_site(site) for site in file["sanctum"]["sites"]]
        self.dark = {at for site in self.sites for at in site.squares}
        self.arrivals = [square("temple", name) for name in file["temple"]["arrivals"]]
        self.track = [square("temple", name) for name in file["temple"]["track"]]
        self.familiar = dict(enumerate(self.track, 1)).get(self.ritual)
        self.pads, self.figures, self.result = {}, {}, None
        for each in file["figures"]:
            at = square(each["board"], each["at"])
            self.add(each["id"], each["kind"], at, each["facing"], each["status"], each["wounds"])
        for renegade in self.renegades("alert"):
            renegade.ready = True
        numbers = [int(each.id[1:]) for each in self.renegades() if each.id != "drask"]
        self.numbers = count(max(numbers, default=0) + 1)

    def read_board(self, board, plan):
        for y, row in enumerate(plan["map"].split()):
            self.floor |= {(board, x, y) for x, mark in enumerate(row) if mark == "."}
        for wall in plan["walls"]:
            self.walls.add(frozenset(square(board, name) for name in wall.split("|")))
        self.arrows |= {square(board, name): ways for name, ways in plan["arrows"].items()}
        self.entries[board] = [(square(board, each[:-2]), each[-1]) for each in plan["entries"]]

    def read_site(self, site):
        _, left, top = square("sanctum", site["squares"].split(":")[0])
        quarters = "nesw".index(site["facing"])
        card = [[0, 1, 2], [3, 4, 5]]
        for _ in range(quarters):
            card = list(zip(*reversed(card), strict=True))
        places = {n: (x, y) for y, row in enumerate(card) for x, n in enumerate(row)}
        squares = [("sanctum", left + places[n][0], top + places[n][1]) for n in range(6)]
        return SimpleNamespace(squares=squares, quarters=quarters, numeral=site["numeral"])

    def add(self, name, kind, at, facing, status, wounds=0):
        self.figures[name] = SimpleNamespace(
            id=name, kind=kind, at=at, facing=facing, status=status, wounds=wounds
        )
        self.figures[name].ready, self.figures[name].effects = False, set()

    def roll(self):
        return self.dice.popleft()

    def assassins(self):
        return [self.figures[name] for name in ASSASSINS if name in self.figures]

    def noticeable(self):
        return [each for each in self.assassins() if "polymorphine" not in each.effects]

    def renegades(self, status=None):
        found = [each for each in self.figures.values() if each.id not in ASSASSINS]
        found.sort(key=lambda each: FAR if each.id == "drask" else int(each.id[1:]))
        return [each for each in found if status in (None, each.status)]

    def taken(self, but=None):
        return {self.familiar} | {each.at for each in self.figures.values() if each is not but}

    def step(self, at, way, into_the_dark=False):
        ahead = beyond(at, way)
        if ahead not in self.floor or frozenset((at, ahead)) in self.walls:
            return None
        return ahead if into_the_dark or ahead not in self.dark else None

    def adjacent(self, at):
        return [ahead for way in WAYS if (ahead := self.step(at, way))]

    def distances(self, sources, barred=()):
        found, queue = dict.fromkeys(sources, 0), deque(sources)
        while queue:
            for ahead in self.adjacent(at := queue.popleft()):
                if ahead not in found and ahead not in barred:
                    found[ahead] = found[at] + 1
                    queue.append(ahead)
        return found

    def distance(self, one, other):
        return self.distances([one.at]).get(other.at, FAR)

    def near(self, figures, centre, limit):
        distances = self.distances([centre.at])
        return [each for each in figures if distances.get(each.at, FAR) <= limit]

    def seen(self, figure, facing=None):
        if figure.status == "stunned":
            return set()
        facing, seen, taken = facing or figure.facing, set(), self.taken()
        starts = {self.step(figure.at, facing, True)}
        for side in (turned(facing, 1), turned(facing, 3)):
            for first, second in ((facing, side), (side, facing)):
                if between := self.step(figure.at, first):
                    starts.add(self.step(between, second, True))
        for at in starts:
            while at:
                seen.add(at)
                at = None if at in taken or at in self.dark else self.step(at, facing, True)
        return seen

    def notices(self, renegade, assassin):
        if assassin.at not in self.seen(renegade) or "polymorphine" in assassin.effects:
            return False
        return assassin.id != "vindicare" or self.distance(renegade, assassin) <= 6

    def looks(self, renegade):
        if any(self.notices(renegade, assassin) for assassin in self.assassins()):
            self.alert([renegade])
        return renegade.status == "alert"

    def alert(self, renegades):
        for renegade in renegades:
            if renegade.status == "patrol":
                renegade.status = "alert"

    def look_out(self):
        while seen := {at for each in self.assassins() for at in self.seen(each)} & self.dark:
            self.reveal(next(site for site in self.sites if seen & set(site.squares)))
        for renegade in self.renegades("patrol"):
            self.looks(renegade)

    def reveal(self, site):
        self.dark -= set(site.squares)
        if not (drawn := self.room_deck[: site.numeral]):
            return
        card = min(drawn, key=lambda each: each["number"])
        self.room_deck = self.room_deck[site.numeral :] + [each for each in drawn if each != card]
        for at, mark in zip(site.squares, "".join(card["layout"]), strict=True):
            if mark == "o":
                self.pads.setdefault(card["number"], []).append(at)
            elif mark != "." and (kind := self.supply("autogun")):
                facing = turned("n", "^>v<".index(mark) + site.quarters)
                self.add(f"r{next(self.numbers)}", kind, at, facing, "stunned")

    def supply(self, wanted):
        for kind in [wanted] if wanted == "marine" else [wanted, "autogun", "autopistol"]:
            if sum(each.kind == kind for each in self.renegades()) < PROFILES[kind][0]:
                return kind
        return None

    def enter(self, wanted, status):
        if not (kind := self.supply(wanted)):
            return
        board = "temple" if self.manned("temple") else "sanctum"
        points, face = self.entries[board], self.roll()
        for turn in range(len(points)):
            at, facing = points[index := (face - 1 + turn) % len(points)]
            if at not in self.taken():
                if board == "temple" and index >= 4 and len(self.arrows.get(at, "")) == 1:
                    facing = self.arrows[at]
                self.add(f"r{next(self.numbers)}", kind, at, facing, status)
                return

    def manned(self, board):
        return any(each.at[0] == board for each in self.assassins())

    def attack(self, attacker, target, weapon, wounds=1, reroll=False):
        modifier = 0 if target.id == "culexus" else weapon[1]
        _, stamina, resilience, *_ = PROFILES[target.kind]
        for _ in range(1 + reroll):
            if hit := max(self.roll() for _ in range(weapon[0])) + modifier >= resilience:
                break
        if attacker and "drask" in self.figures:
            self.alert(self.near([self.figures["drask"]], attacker, 6))
        if hit and not (target.id == "eversor" and self.roll() >= 5):
            target.wounds += wounds
        if target.wounds >= stamina:
            self.die(target)
        else:
            self.alert([target])

    def stun(self, figure):
        if figure.status != "stunned" and (figure.id != "drask" or self.roll() >= 4):
            figure.status, figure.ready = "stunned", False

    def die(self, victim):
        witnesses = [
            each
            for each in self.renegades()
            if victim.at in self.seen(each) or each.at in self.seen(victim)
        ]
        del self.figures[victim.id]
        if victim.id == "drask" or not self.assassins():
            self.end("won" if victim.id == "drask" else "lost")
        if victim.id in ASSASSINS:
            self.clear_sanctum()
        else:
            self.alert(witnesses)

    def clear_sanctum(self):
        if not self.manned("sanctum"):
            self.leave(self.renegades())

    def leave(self, renegades):
        for renegade in renegades:
            if renegade.at[0] == "sanctum":
                del self.figures[renegade.id]

    def end(self, result):
        self.result = result
        raise Over
