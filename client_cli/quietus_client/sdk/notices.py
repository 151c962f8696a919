"""What a client tells its listeners."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from quietus_core.game import View


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The view was replaced. Events before `seq` that were missed are in `history`.

    If `revised`, the table was restored or edited, and events heard earlier may be gone from it.
    """

    seq: int
    view: View
    revised: bool = False


@dataclass(frozen=True, slots=True)
class Update:
    """The events led from the view `before` to `view`."""

    seq: int
    events: list[dict[str, Any]]
    before: View
    view: View


@dataclass(frozen=True, slots=True)
class Signal:
    """Presence, a ping, a pointer, new links or a dismissal, with all the fields of its push."""

    kind: str
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Connected:
    """The connection was lost, or is back."""

    up: bool


Notice: TypeAlias = Snapshot | Update | Signal | Connected
