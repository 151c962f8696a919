"""Whether a table counts: what is said of a fork and of a daily challenge."""

from quietus_client.table.status import Status
from quietus_core.game import View

FORK = (
    "This table is a fork: it goes on from a position of another game, with new dice. "
    "It does not count for your record or for a ladder."
)
DAILY_TERMS = (
    "Your first attempt of the day counts, from the moment that it starts. Afterwards you choose "
    "whether it goes on the ladder, which shows any bots and hints that helped."
)
LADDER_OFFERS = ("enter_ladder", "leave_ladder")


def mark(view: View, status: Status) -> str:
    """For a corner of the screen."""
    if "fork" in view["table"]:
        return "fork"
    if status.daily:
        return "daily" if status.daily.counts else "practice"
    return ""


def standing(view: View, status: Status) -> str:
    if "fork" in view["table"]:
        return FORK
    if not (daily := status.daily):
        return ""
    if not daily.counts:
        return daily.why
    if daily.entered:
        return "Your result is on the ladder."
    if "outcome" in view:
        return "This attempt counts. Enter it, and all on this server see your name and score."
    return "This attempt counts for the daily ladder, which shows any bots and hints that helped."


def help_warning(view: View, status: Status) -> str:
    """What to say before the first hint or fork of a running attempt that counts."""
    daily = status.daily
    if daily and daily.counts and not daily.hints and "outcome" not in view:
        return "This attempt counts for the daily ladder, which will show that you had help."
    return ""
