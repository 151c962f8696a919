"""Holds what clients saw and were told against what the disk has."""

import hashlib
from copy import copy

from quietus_client import Update
from quietus_core.dice import draw
from quietus_server.table.records import Record, unseal
from quietus_server.table.table import Table


class Ledger:
    """Of one table."""

    def __init__(self, stored):
        self.problems = []
        self.accepted = {}
        """The `seq` that each request was answered with."""
        self._stored = stored
        self._records, self._tables = [], {}
        self._story = hashlib.sha256()

    @property
    def story(self):
        """Equal for two runs only if every client saw the same things at the same times."""
        return self._story.hexdigest()

    @property
    def records(self):
        for data in self._stored[len(self._records) :]:
            self._records.append(record := unseal(Record, data))
            if record.seq == 1:
                self._table = Table.from_first(record)
            else:
                self._table.replay(record)
            self._tables[record.seq] = Table(copy(self._table.state))
        return self._records

    def witness(self, name, now, notice):
        """`name` is the id of the player who was sent this snapshot or update."""
        self._story.update(f"{name} {now} {notice.seq}".encode())
        if notice.seq > len(self.records):
            self.problems.append(f"{name} saw update {notice.seq} before it was stored.")
        elif notice.view != self._view(name, notice.seq):
            self.problems.append(f"{name}'s view at {notice.seq} is not the journal's.")
        elif isinstance(notice, Update) and notice.events != self._events(name, notice.seq):
            self.problems.append(f"{name}'s events at {notice.seq} are not those of its roles.")

    def differs_from_public(self, notice):
        return notice.seq in self._tables and notice.view != self._tables[notice.seq].state.view

    def audit(self, clients):
        assert not self.problems, self.problems[0]
        records, table = self.records, self._table
        seed = table.info.seed
        requests = [record.request for record in records if record.request]
        assert len(requests) == len(set(requests)), "A request took effect twice."
        made = {record.request: record.seq for record in records}
        for request, seq in self.accepted.items():
            assert made.get(request) == seq, f"Request {request} was accepted, and is not stored."
        draws = [pair for record in records for pair in record.draws]
        assert draws == [(sides, draw(seed, n, sides)) for n, (sides, _) in enumerate(draws)]
        for client in clients:
            expected = table.seq, self._view(client.player, table.seq)
            assert (client.seq, client.view) == expected, "A view did not converge."

    def _roles(self, player, seq):
        info = self._tables[seq].info
        return frozenset(role for role in info.roles if info.seats.get(role) == player)

    def _view(self, player, seq):
        table = self._tables[seq]
        return table.view(table.private(self._roles(player, seq)))

    def _events(self, player, seq):
        record, roles = self._records[seq - 1], self._roles(player, seq)
        audiences = record.audiences
        return [
            e for n, e in enumerate(record.events) if n not in audiences or audiences[n] & roles
        ]
