"""Holds what clients saw and were told against what the disk has."""

import hashlib

from quietus_client import Snapshot, Update
from quietus_core.dice import draw
from quietus_protocol.patch import merge
from quietus_server.table.records import Record, unseal
from quietus_server.table.table import Table


def public(view):
    """A view without the private part of the `tally` game's."""
    return merge(view, {"game": {"notes": None}}) if "game" in view else view


class Ledger:
    def __init__(self, stored):
        self.problems = []
        self.accepted = {}
        """The `seq` that each request was answered with."""
        self._stored = stored
        self._records, self._views = [], [{}]
        self._story = hashlib.sha256()

    @property
    def story(self):
        """Equal for two runs only if every client saw the same things at the same times."""
        return self._story.hexdigest()

    @property
    def records(self):
        for data in self._stored[len(self._records) :]:
            self._records.append(record := unseal(Record, data))
            self._views.append(merge(self._views[-1], record.view_patch))
        return self._records

    def witness(self, name, now, notice):
        if not isinstance(notice, Snapshot | Update):
            return
        self._story.update(f"{name} {now} {notice.seq}".encode())
        if notice.seq > len(self.records):
            self.problems.append(f"{name} saw update {notice.seq} before it was stored.")
        elif public(notice.view) != public(self._views[notice.seq]):
            self.problems.append(f"{name}'s view at {notice.seq} is not the journal's.")

    def audit(self, clients, seed):
        records = self.records
        requests = [record.request for record in records if record.request]
        assert len(requests) == len(set(requests)), "A request took effect twice."
        made = {record.request: record.seq for record in records}
        for request, seq in self.accepted.items():
            assert made.get(request) == seq, f"Request {request} was accepted, and is not stored."
        draws = [pair for record in records for pair in record.draws]
        assert draws == [(sides, draw(seed, n, sides)) for n, (sides, _) in enumerate(draws)]
        table = Table.from_first(records[0])
        for record in records[1:]:
            table.replay(record)
        for client in clients:
            expected = table.view(table.private(frozenset(client.roles)))
            assert (client.seq, client.view) == (table.seq, expected), "A view did not converge."
