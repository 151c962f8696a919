"""Holds the stored records against what truly happened, by the simulation's own clock.

Absence never costs a person their game or their seat, and never gains a rival anything.
"""

from quietus_server.table.records import PLAY, Record, unseal

# A node notices an outage, and a node in a cluster a lost viewer, only after a while.
OUTAGE_SLACK, TRAVEL_SLACK, PRESENCE_SLACK = 1.6, 1.5, 45


class Fairness:
    def __init__(self, world, timer):
        self.world, self.timer = world, timer
        self.roles = {}
        self.stays = []
        """From when and until when each visit lasted. One that goes on has no end yet."""
        self.problems = []

    def look(self, role, view):
        if set(view.get("game", {}).get("notes", {})) - {role}:
            self.problems.append(f"The player of {role} saw a secret.")

    def audit(self):
        assert not self.problems, self.problems[0]
        for table, stored in self.world.disk.records.items():
            self._audit_table(table, [unseal(Record, data) for data in stored])

    def _audit_table(self, table, records):
        seen, info, view = self.world.faults, None, {}
        timed_out, last_request, turn_began = set(), {}, 0
        for record in records:
            now, before = self.world.disk.flushed[table, record.seq], info
            waiting, info = view.get("waiting", []), record.info or info
            view = view | record.view_patch
            if before is None:
                seen["rematch"] += table != self.world.first
            elif record.kind == "time_out" and "Time is up" in str(record.events):
                seen["timeout"] += 1
                had = self._uptime(turn_began, now)
                assert had > self.timer - TRAVEL_SLACK, f"People got {had:.1f} s of their time."
                timed_out |= {before.seats[role] for role in waiting}
            elif record.kind == "act" and record.role in info.covered:
                seen["cover"] += 1
                assert self.roles.keys() - timed_out, "Bots played on with nobody left."
                assert self._anyone_here(now), "Bots played on with nobody left online."
            elif info.host != before.host and before.displaced != info.host:
                seen["new host"] += 1
                gone = now - last_request.get(before.host, 0)
                assert gone > 30 - TRAVEL_SLACK, f"Someone became the host after {gone:.1f} s."
            seen["rest"] += bool(before and info.resting and not before.resting)
            if record.kind in PLAY:
                turn_began = now
            if record.request:
                last_request[record.player] = now
                if record.kind in ("act", "claim", "pause", "go_ahead"):
                    timed_out.discard(record.player)
            if info.status != "lobby":
                self._check_seats(info)

    def _check_seats(self, info):
        for player, role in self.roles.items():
            assert info.covered.get(role, info.seats.get(role)) == player, f"{role} lost a seat."
            assert info.seats[role] in (player, "bot:adder"), f"A rival picked the bot of {role}."

    def _anyone_here(self, now):
        return any(began <= now <= (ended or now) + PRESENCE_SLACK for began, ended in self.stays)

    def _uptime(self, began, ended):
        """Outages can overlap, so each tenth of a second is looked at."""
        ticks = (began + tick / 10 for tick in range(int((ended - began) * 10)))
        down = [(start + OUTAGE_SLACK, end) for start, end in self.world.outages]
        return sum(not any(start < t < end for start, end in down) for t in ticks) / 10
