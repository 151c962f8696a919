"""Which tables an operator means."""

from collections.abc import Collection
from typing import NamedTuple

from quietus_server.admin.reports import info_of, table_line
from quietus_server.journal.interface import Journal, Stored


class Selection(NamedTuple):
    """A table must meet every condition that is given."""

    statuses: Collection[str] = ()
    before: float | None = None
    game: str | None = None
    host: str | None = None
    player: str | None = None
    public: bool = False
    search: str = ""
    opened_by_host: bool = False
    """Whether to leave out the tables that `host` was handed, or took over."""

    async def tables(self, journal: Journal) -> list[Stored]:
        """The latest first."""
        found = [
            stored
            for stored in await journal.upkeep.inventory()
            if self._fits(stored) and await self._is_hosted(journal, stored)
        ]
        return sorted(found, key=lambda stored: -stored.updated)

    def _fits(self, stored: Stored) -> bool:
        line, members = table_line(stored), (None, *stored.listing.members)
        texts = (line["title"], *line["players"])
        return (
            (not self.statuses or line["status"] in self.statuses)
            and (self.before is None or stored.updated <= self.before)
            and self.game in (None, line["game"])
            and self.player in members
            and self.host in members
            and (line["public"] or not self.public)
            and any(self.search.casefold() in text.casefold() for text in texts)
        )

    async def _is_hosted(self, journal: Journal, stored: Stored) -> bool:
        if self.host is None:
            return True
        info = await info_of(journal, stored.id)
        if info is None or info.host != self.host:
            return False
        # A table of format 1 has no opener until it is next changed.
        return not self.opened_by_host or info.opener in (self.host, "")
