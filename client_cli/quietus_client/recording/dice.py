"""Checks a recording's dice against its seed. It never runs a game's rules."""

from quietus_client.failure import Failure
from quietus_client.recording.file import Entry, Recording
from quietus_core.dice import RECIPE, commitment, draw

# These show no other dice. With a free choice of sides, a forger could find any face.
_SIX_SIDED = ("assassins", "campaign")


def check_dice(recording: Recording) -> str:
    """What holds, in words, or `Failure` at the first thing that does not."""
    for due, entry in enumerate(recording.entries, 1):
        if entry.seq != due:
            raise _altered(f"update {entry.seq} stands where update {due} should")
    seed, drawn, table = _revealed_seed(recording), 0, recording[-1].view["table"]
    for entry in recording.entries:
        for sides, face in entry.draws:
            if (fair := draw(seed, drawn, sides)) != face:
                raise _altered(f"update {entry.seq} drew {face} where the seed gives {fair}")
            drawn += 1
        _check_events(entry, six_sided=table["game"] in _SIX_SIDED)
    lines = [
        f"Verified: all {drawn:,} draws of {len(recording):,} updates follow from the seed.",
        f"Its commitment is {table['commitment']}, which should be the one that the table showed.",
    ]
    if table.get("chosen_seed"):
        lines.append("The host chose this seed, and so could foresee the draws.")
    return "\n".join(lines)


def _revealed_seed(recording: Recording) -> str:
    promised, table = recording[0].view["table"]["commitment"], recording[-1].view["table"]
    if table["status"] != "over":
        raise Failure(
            "Not verified: the game is unfinished and its seed still secret, so this file cannot "
            "prove that any roll was fair. Export it again once the game is over."
        )
    if table.get("dice") != RECIPE:
        raise Failure(f"Not verified: this Quietus has no dice recipe {table.get('dice')!r:.20}.")
    for update in recording:
        if update.view["table"]["commitment"] != promised:
            raise _altered(f"the commitment to the seed changes at update {update.seq}")
    seed = table.get("seed")
    if not isinstance(seed, str) or commitment(seed) != promised:
        raise _altered("the seed is not the one to which the table committed")
    return seed


def _check_events(entry: Entry, *, six_sided: bool) -> None:
    """Events may leave a roll out, such as a card's draw, but cannot add or reorder any."""
    rolled = (face for sides, face in entry.draws if sides == 6 or not six_sided)
    for event in entry.events:
        shown = event.get("dice", [])
        if not isinstance(shown, list) or not all(face in rolled for face in shown):
            raise _altered(
                f"update {entry.seq} shows the dice {shown!r:.60}, which it did not roll"
            )


def _altered(why: str) -> Failure:
    return Failure(f"Verification failed: {why}.")
