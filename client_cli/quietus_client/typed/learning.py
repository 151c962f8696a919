"""The typed commands that look back on a game: its replay, its review, and a fork of it."""

from weakref import WeakKeyDictionary

from quietus_client.recording import Recording
from quietus_client.sdk.client import Client
from quietus_client.table import event_text, onward
from quietus_client.table.drawing import draw_table
from quietus_client.table.lookup import refusal
from quietus_client.table.review import NO_TURNING_POINT, follow_review
from quietus_client.table.timeline import Timeline, round_of
from quietus_client.typed.command import Asked, command
from quietus_client.typed.playing import unwarned

_STEPS = "Type replay with next, back, first, last, a move's number, round N, or hint."
_looked_at: WeakKeyDictionary[Client, tuple[str, int]] = WeakKeyDictionary()
"""The table and the place that `replay` last showed."""


async def _timeline(client: Client) -> Timeline:
    if "game" not in client.view:
        raise refusal("The game has not started.")
    return Timeline(await Recording.fetch(client, private=True))


def _place(client: Client) -> int | None:
    table, place = _looked_at.get(client, ("", 0))
    return place if table == client.table else None


def _find(timeline: Timeline, words: str, here: int | None) -> int:
    match words.casefold().split():
        case ["first"]:
            return 0
        case [] | ["next"]:
            return 0 if here is None else timeline.within(here + 1)
        case ["back"]:
            return timeline.within((timeline.last if here is None else here) - 1)
        case ["last"]:
            return timeline.last
        case [number] if number.isdecimal() and len(number) < 10:
            if int(number) > timeline.last:
                raise refusal(f"This game has the moves 0 to {timeline.last}.")
            return int(number)
        case ["round" | "turn" as noun, number] if number.isdecimal() and len(number) < 10:
            if (start := timeline.round_start(int(number))) is None:
                raise refusal(f"This game has no {noun} {number}.")
            return start
    raise refusal(_STEPS)


async def show_past(client: Client, words: str) -> list[str]:
    timeline, here = await _timeline(client), _place(client)
    place = _find(timeline, words, here)
    _looked_at[client] = client.table, place
    update = timeline.recording[timeline.stops[place]]
    view = update.view
    when = ", {} {}".format(*now) if (now := round_of(view)) else ""
    told = (event_text.told(each, view) for each in update.events if each["type"] != "chat")
    return [
        f"Move {place} of {timeline.last}{when}",
        *filter(None, told),
        *draw_table(view).splitlines(),
        *([f"{_STEPS} Type fork to play from here."] if here is None else []),
    ]


@command("replay [MOVE]", "Look back: next, back, first, last, a number, round N, hint.", "anyone")
async def _replay(asked: Asked) -> list[str]:
    client = asked.client
    if asked.rest.casefold().split()[:1] != ["hint"]:
        return await show_past(client, asked.rest)
    if (place := _place(client)) is None:
        raise refusal("Go to a move first, as in: replay 5.")
    if warning := await unwarned(asked, "replay"):
        return warning
    advice = await event_text.past_hint(client, (await _timeline(client)).seq(place))
    return [f"{advice[1]}. {advice[2]}"]


@command("fork [MOVE]", "Play on from a move, or from the one replayed, at a new table.", "anyone")
async def _fork(asked: Asked) -> list[str] | None:
    client, words = asked.client, asked.rest.casefold().removesuffix("anyway").strip()
    timeline, here = await _timeline(client), _place(client)
    if words:
        here = _find(timeline, words, here)
    elif here is None and "outcome" in client.view:
        raise refusal("Say from where, as in: fork 12, or fork round 3. Type review for ideas.")
    if warning := await unwarned(asked, "fork"):
        return warning
    await onward.fork(client, timeline.seq(timeline.last if here is None else here))
    return None


@command("review", "Once it is over, estimate the chance of winning. It takes a while.", "anyone")
async def _review(asked: Asked) -> list[str]:
    client = asked.client
    timeline = await _timeline(client)
    review = [each async for each in follow_review(client)][-1]
    lines = [f"The chance of winning for {review.side}:"]
    for point in review.points:
        place = timeline.place_of(point.seq)
        when = ", {} {}".format(*now) if (now := round_of(timeline.view(place))) else ""
        lines.append(f"  Move {place}{when}: {point}")
    for turn in review.turning_points:
        place = timeline.place_of(turn.seq)
        lines += [
            f"{turn.title}. {event_text.named(turn.text, client.view)} {turn.parts}",
            f"  Type replay {place} to see it, or fork {place} to try again.",
        ]
    return [*lines, *([] if review.turning_points else [NO_TURNING_POINT]), review.method]
