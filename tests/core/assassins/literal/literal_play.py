"""Sections 5, 6 and 8 of the rulebook, followed as slowly as the rest in `literal`."""

import re

from tests.core.assassins.literal.literal import ASSASSINS, FAR, PROFILES, WAYS, Over, World, square

PSYCHIC = ("witch-sight", "mind-spike", "warp-terror", "dark-vigour")


class No(Exception):
    pass


def need(condition):
    if not condition:
        raise No
    return condition


class Literal(World):
    def __init__(self, file):
        super().__init__(file)
        self.together = file["options"]["turns"] == "together"
        self.manual = file["options"]["chaos_order"] == "manual"
        self.arrived, self.left, self.phase = self.manned("temple"), [], None
        for assassin in self.assassins():
            assassin.primaris, assassin.omegon = 3, 1
            self.refresh(assassin)

    def refresh(self, me):
        me.done, me.begun, me.moved, me.tactic = me.status == "stunned", False, False, False
        me.actions, me.taken, me.steps, me.effects = 2, [], 0, set()

    def accepts(self, line):
        role, word, *words = line.split()
        try:
            need(not self.result and role in self.figures)
            if self.phase:
                need((word, words) == ("auto", []) or (word == "next" and len(words) == 1))
                need(word == "auto" or words[0] in self.left)
                self.resume(words[0] if words else "auto")
                return True
            self.command(self.figures[role], word, words)
            self.look_out()
            if all(each.done for each in self.assassins()):
                self.phase = self.between_activations()
                self.resume(None)
        except No:
            return False
        except Over:
            pass
        return True

    def resume(self, answer):
        try:
            self.phase.send(answer)
        except StopIteration:
            self.phase = None

    def command(self, me, word, words):
        need(me.status != "stunned")
        if word in ("primaris", "omegon"):
            need(getattr(me, word) and not me.tactic)
            self.tactic(me, f"{me.id} {word}", words)
            me.tactic = True
            setattr(me, word, getattr(me, word) - 1)
            return
        others = [each for each in self.assassins() if each is not me]
        need(not me.done and (self.together or not any(o.begun and not o.done for o in others)))
        need(words if word == "move" else len(words) == (word in ("shoot", "fight", "face")))
        match word:
            case "move":
                self.move(me, words)
            case "sprint":
                self.take(me, word)
                me.steps += self.roll()
            case "shoot" | "fight":
                getattr(self, word)(me, self.target(words))
            case "heal":
                need(me.wounds)
                self.take(me, word)
                me.steps, me.wounds = 0, me.wounds - (self.roll() >= 2)
            case "face":
                need(words[0] in WAYS)
                me.facing = words[0]
            case _:
                me.done = need(word == "end")
        me.begun = True

    def may(self, me, action):
        return me.actions and (me.id == "eversor" or action not in me.taken)

    def take(self, me, action):
        need(self.may(me, action))
        me.actions, me.taken = me.actions - 1, [*me.taken, action]

    def target(self, words):
        need(len(words) == 1 and words[0] not in ASSASSINS)
        return need(self.figures.get(words[0]))

    def aim(self, me, target, reach):
        need(self.distance(me, target) <= reach)
        return need([way for way in (me.facing, *WAYS) if target.at in self.seen(me, way)])[0]

    def way_to(self, at, other):
        return need([way for way in WAYS if self.step(at, way) == other])[0]

    def shoot(self, me, target):
        need(not self.near(self.renegades(), me, 1))
        turbo, deadshot = "turbo" in me.effects, me.id == "vindicare" and not me.moved
        facing = self.aim(me, target, FAR if turbo else 6)
        self.take(me, "shoot")
        me.facing, me.steps, reroll = facing, 0, "pariah" in me.effects
        me.effects -= {"turbo", "polymorphine"}
        dice, modifier = PROFILES[me.id][3]
        weapon = 3 if turbo else dice, 2 if deadshot else modifier
        self.attack(me, target, weapon, 1 + deadshot, reroll)

    def fight(self, me, target):
        facing = self.way_to(me.at, target.at)
        self.take(me, "fight")
        me.facing, me.steps, wounds = facing, 0, 1 + ("blades" in me.effects)
        me.effects -= {"blades", "polymorphine"}
        self.attack(me, target, PROFILES[me.id][4], wounds)
        if me.id == "callidus":
            me.steps = self.roll()

    def tactic(self, me, which, words):
        need(len(words) == (which in ("vindicare primaris", "culexus omegon")))
        match which:
            case "vindicare primaris":
                me.facing = self.aim(me, target := self.target(words), 6)
                for each in self.near(self.renegades(), target, 1):
                    self.stun(each)
            case "vindicare omegon":
                me.effects.add("turbo")
            case "callidus primaris":
                me.effects.add("polymorphine")
            case "callidus omegon":
                me.effects.add("blades")
            case "eversor primaris":
                me.actions += need(not me.done)
            case "eversor omegon":
                for each in self.near(self.assassins() + self.renegades(), me, 2):
                    if each is not me:
                        self.attack(me, each, (3, 0), 2)
                self.die(me)
            case "culexus primaris":
                for each in self.near(self.renegades(), me, 2):
                    self.stun(each)
            case "culexus omegon":
                seen = self.seen(me, words[0]) if words[0] in WAYS else ()
                targets = need([r for r in self.near(self.renegades(), me, 6) if r.at in seen])
                me.facing = words[0]
                for each in targets:
                    self.attack(me, each, (2, 1))

    def move(self, me, words):
        need(all(re.fullmatch(r"[a-z][1-9]\d*", word) for word in words))
        route = [square(me.at[0], word) for word in words]
        need(route[-1] not in self.taken(but=me))
        barred = self.taken() - {each.at for each in self.assassins()}
        barred = set() if me.id == "callidus" else barred
        if len(route) == 1:
            need(route[0] != me.at)
            route = need(
                self.best_route(me, route[0], me.steps, barred)
                or self.best_route(me, route[0], me.steps + 6, barred)
            )
        ways = [self.way_to(*pair) for pair in zip([me.at, *route], route, strict=False)]
        need(not barred & set(route) and len(route) <= me.steps + 6)
        if len(route) > me.steps:
            self.take(me, "move")
            me.steps += 6
        for at, way in zip(route, ways, strict=True):
            me.at, me.facing, me.steps, me.moved = at, way, me.steps - 1, True
            if at not in self.taken(but=me):
                before = len(self.dark), me.wounds
                self.look_out()
                self.react(me)
                if before != (len(self.dark), me.wounds):
                    return

    def best_route(self, me, goal, most, barred):
        """Tries every route that visits no square twice."""
        start, to_go, exposed, routes = me.at, self.distances([goal]), set(), []
        for at in to_go.keys() - self.taken(but=me):
            me.at = at
            if to_go[at] <= most and any(self.notices(each, me) for each in self.renegades()):
                exposed.add(at)
        me.at = start

        def extend(route, ways):
            if route[-1] == goal:
                routes.append((len(exposed & set(route[1:])), len(ways), ways, route[1:]))
                return
            for number, way in enumerate(WAYS):
                at = self.step(route[-1], way)
                if len(route) + to_go.get(at, FAR) <= most and at not in {*barred, *route}:
                    extend([*route, at], [*ways, number])

        extend([start], [])
        return min(routes)[-1] if routes else None

    def react(self, me):
        for renegade in self.renegades():
            if me.id in self.figures and renegade.ready and self.notices(renegade, me):
                fights = self.distance(renegade, me) == 1
                engaged = self.near(self.noticeable(), renegade, 1)
                if fights or (not engaged and self.distance(renegade, me) <= 6):
                    renegade.ready = False
                    self.alert(self.near(self.renegades(), renegade, 6))
                    self.attack(renegade, me, PROFILES[renegade.kind][3 + fights])

    def between_activations(self):
        while all(each.done for each in self.assassins()):
            for assassin in self.assassins():
                assassin.status = "active"
            self.teleport()
            self.control |= any(each.at in self.pads.get(11, ()) for each in self.assassins())
            self.advance_ritual()
            self.drawn, self.attackers, self.asks = [], [], self.manual
            self.draw()
            for _ in self.renegades("alert")[:3]:
                self.draw()
            if "distraction" not in self.drawn:
                yield from self.in_turn(self.patrols(), self.patrol)
            yield from self.in_turn(self.renegades("alert"), self.hunter)
            for attacker in self.attackers:
                self.alert(self.near(self.renegades(), attacker, 6))
            self.start_round()

    def start_round(self):
        self.round += 1
        for assassin in self.assassins():
            self.refresh(assassin)
            if assassin.id == "culexus" and set(self.drawn) & set(PSYCHIC):
                assassin.effects.add("pariah")
        for renegade in self.renegades("stunned"):
            renegade.status = "alert"
        self.look_out()
        for renegade in self.renegades("alert"):
            renegade.ready = True

    def in_turn(self, renegades, act):
        self.left = [each.id for each in renegades]
        while self.left:
            answer = (yield) if self.asks and len(self.left) > 1 else self.left[0]
            if answer == "auto":
                self.asks = False
            else:
                act(self.figures[answer])
                self.left = [name for name in self.left if name != answer and name in self.figures]

    def teleport(self):
        pad, anyone = self.pads.get(12, []) if self.control else [], False
        for assassin in [each for each in self.assassins() if each.at in pad]:
            first = pad.index(assassin.at)
            squares = self.arrivals[first:] + self.arrivals[:first]
            if free := [at for at in squares if at not in self.taken()]:
                assassin.at, anyone = free[0], True
        if anyone and not self.arrived:
            self.arrived = True
            self.leave([each for each in self.renegades() if each.kind == "marine"])
            for _ in range(3):
                self.enter("marine", "patrol")
        if anyone:
            self.look_out()
            self.clear_sanctum()

    def advance_ritual(self):
        self.familiar, track = None, dict(enumerate(self.track, 1))
        self.ritual += 1
        while self.ritual < 16 and self.ritual in track and track[self.ritual] in self.taken():
            self.ritual += 1
        if self.ritual == 16:
            self.end("lost")
        self.familiar = track.get(self.ritual)

    def patrols(self):
        return [each for each in self.renegades("patrol") if each.id != "drask"]

    def nearest(self, renegades):
        distances = self.distances([each.at for each in self.noticeable()])
        reached = [each for each in renegades if each.at in distances]
        return sorted(reached, key=lambda each: distances[each.at])[:1]

    def draw(self):
        self.drawn.append(card := self.events.popleft() if self.events else "all-quiet")
        picked = None
        if card in PSYCHIC[:3] and (face := self.roll()) <= 3:
            picked = self.figures.get(ASSASSINS[face - 1])
        match card:
            case "patrol":
                self.enter("autogun", "patrol")
            case "reinforcements":
                self.enter("autopistol", "alert")
            case "heavy-tread":
                self.enter("marine", "patrol")
            case "alarm":
                self.alert(self.nearest(self.patrols()))
            case "witch-sight" if picked:
                self.alert(self.near(self.renegades(), picked, 6))
            case "mind-spike" if picked:
                self.attack(None, picked, (1, 1))
            case "warp-terror" if picked:
                self.stun(picked)
            case "dark-vigour" if drask := self.figures.get("drask"):
                drask.wounds = max(drask.wounds - 1, 0)
            case "infighting":
                cultists = [each for each in self.renegades("alert") if "auto" in each.kind]
                for victim in self.nearest(cultists):
                    self.die(victim)
        self.look_out()

    def patrol(self, guard):
        if self.looks(guard):
            return
        roll, last = self.roll() + 3 * ("double-time" in self.drawn), (guard.at, guard.facing)
        for walked in range(1, roll + 21):
            ahead = self.step(guard.at, guard.facing)
            if not ahead or ahead in [each.at for each in self.assassins()]:
                break
            guard.at, free = ahead, ahead not in self.taken(but=guard)
            if free and self.looks(guard):
                return
            if ways := self.arrows.get(ahead):
                guard.facing = ways[self.roll() - 1] if len(ways) == 6 else ways
            if free:
                last = guard.at, guard.facing
                if self.looks(guard) or walked >= roll:
                    return
        guard.at, guard.facing = last

    def hunter(self, hunter):
        for moved in (False, True):
            prey = [each for each in self.noticeable() if self.distance(hunter, each) < FAR]
            prey.sort(key=lambda each: (self.distance(hunter, each), each.wounds))
            adjacent = self.near(prey, hunter, 1)
            in_sight = [each for each in self.near(prey, hunter, 6) if self.notices(hunter, each)]
            if adjacent:
                hunter.facing = self.way_to(hunter.at, adjacent[0].at)
            if targets := adjacent or in_sight:
                self.attackers.append(hunter)
                self.attack(hunter, targets[0], PROFILES[hunter.kind][3 + bool(adjacent)])
                return
            if prey and not moved:
                self.hunt(hunter, prey[0])

    def hunt(self, hunter, quarry):
        barred, taken = {each.at for each in self.assassins()}, self.taken(but=hunter)
        beside = set(self.adjacent(quarry.at)) - barred
        to_go = self.distances(beside - taken, barred)
        if hunter.at not in to_go:
            to_go = self.distances(beside & taken, barred)
        if hunter.at not in to_go:
            return

        def onwards():
            for way in (hunter.facing, *WAYS):
                if to_go.get(self.step(hunter.at, way), FAR) < to_go[hunter.at]:
                    return way
            return None

        last = hunter.at, hunter.facing
        for _ in range(self.roll()):
            hunter.facing = onwards()
            hunter.at = self.step(hunter.at, hunter.facing)
            if free := hunter.at not in taken:
                last = hunter.at, hunter.facing
            if not to_go[hunter.at] or (free and self.near(self.noticeable(), hunter, 1)):
                break
        hunter.at, hunter.facing = last
        if not self.near(self.noticeable(), hunter, 1):
            hunter.facing = onwards()
