"""Finds places in a recording: by move, by update and by round."""

from bisect import bisect_left, bisect_right

from quietus_client.games.registry import hooks_of
from quietus_client.recording import Recording
from quietus_client.table.event_text import role_name
from quietus_core.game import View


def round_of(view: View) -> tuple[str, int] | None:
    """A game counts its rounds as `round`, or else as `turn`."""
    game = view.get("game", {})
    return next(((key, game[key]) for key in ("round", "turn") if type(game.get(key)) is int), None)


def bots_move(recording: Recording, index: int) -> str:
    """The command that made this update and the bot's reason, which a saved simulation keeps."""
    entry = recording.entries[index]
    if not entry.command:
        return ""
    update = recording[index]
    command = hooks_of(update.view).spelled(entry.command, update.before)
    said = f"{role_name(update.view, entry.role)}: {command}"
    return f"{said} - {entry.reason}" if entry.reason else said


class Timeline:
    """A place is the number of a position, from 0. Chat and seat changes go by with the moves."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.stops = [
            index
            for index, update in enumerate(recording)
            if any(update.view.get(key) != update.before.get(key) for key in ("game", "outcome"))
            or recording.entries[index].command
        ] or [len(recording) - 1]
        """For each place, its index in the recording."""
        self._seqs = [recording.entries[index].seq for index in self.stops]
        self.stops[-1] = len(recording) - 1
        self.last = len(self.stops) - 1
        rounds = [round_of(self.view(place)) for place in range(len(self.stops))]
        self.starts = [
            place
            for place, now in enumerate(rounds)
            if now and (place == 0 or now != rounds[place - 1])
        ]
        """The place at which each round begins."""

    def view(self, place: int) -> View:
        return self.recording[self.stops[place]].view

    def seq(self, place: int) -> int:
        return self._seqs[place]

    def within(self, place: int) -> int:
        return min(max(place, 0), self.last)

    def place_of(self, seq: int) -> int:
        """That of the position which held after this update."""
        return self.within(bisect_right(self._seqs, seq) - 1)

    def place_at(self, index: int) -> int:
        """The first that is at or after this index of the recording."""
        return bisect_left(self.stops, index)

    def round_before(self, place: int) -> int:
        """The start of this round or, from its start, of the one before."""
        return max((start for start in self.starts if start < place), default=0)

    def round_after(self, place: int) -> int:
        return min((start for start in self.starts if start > place), default=self.last)

    def round_start(self, number: int) -> int | None:
        rounds = ((start, round_of(self.view(start))) for start in self.starts)
        return next((start for start, now in rounds if now and now[1] == number), None)
