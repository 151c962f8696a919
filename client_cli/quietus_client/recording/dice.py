"""Checks a recording's dice against its seed and its ledger. It never runs a game's rules."""

import re
from typing import Any

from quietus_client.failure import Failure
from quietus_client.games.registry import hooks_for
from quietus_client.recording.file import Entry, Recording
from quietus_core import ledger
from quietus_core.dice import RECIPE, commitment, draw

_FIXED = {
    "commitment": "the commitment to the seed",
    "chosen_seed": "the word on who chose the seed",
    "id": "the table's id",
    "game": "the game",
}
_SECRETS = "The file holds secrets. Their dice were drawn, but nothing vouches for what they tell."
_SEED_BEFORE_LEDGERS = re.compile("[a-z2-7]{32}")


def check_dice(recording: Recording) -> str:
    """What holds, in words, or `Failure` at the first thing that does not."""
    for due, entry in enumerate(recording.entries, 1):
        if entry.seq != due:
            raise _altered(f"update {entry.seq} stands where update {due} should")
    seed, drawn, summed = _revealed_seed(recording), 0, b""
    table, proof = recording[-1].view["table"], recording[-1].view.get("proof")
    signed = ledger.is_seed_of(table["id"], seed)
    for entry in recording.entries:
        for sides, face in entry.draws:
            if (fair := draw(seed, drawn, sides)) != face:
                raise _altered(f"update {entry.seq} drew {face} where the seed gives {fair}")
            drawn += 1
        hidden = hooks_for(table["game"]).hidden_draws(entry.events)
        shown = _count_shown(entry, entry.events, six_sided=hidden is not None)
        if entry.private_events:
            _check_secret_events(entry)
        if not signed and hidden is not None:
            _refuse_extra(entry, len(entry.draws) - shown - hidden)
        summed = ledger.entered(summed, entry.seq, entry.draws, entry.events)
    chosen = bool(table.get("chosen_seed"))
    _check_who_chose(seed, chosen=chosen, signed=signed, has_ledger=proof is not None)
    total = ledger.total(summed, table["id"], seed, chosen)
    if signed or proof is not None:
        _check_proof(proof, total, seed if signed else None)
    return "\n".join(
        [
            f"Verified{'' if signed else ' in part'}: all {drawn:,} draws of {len(recording):,} "
            "updates follow from the seed.",
            f"Its commitment is {table['commitment']}, which should be the one that the table "
            "showed.",
            *_reach(table["id"], total if proof else "", chosen=chosen, signed=signed),
            *([_SECRETS] if any(entry.private_events for entry in recording.entries) else []),
        ]
    )


def _reach(table: str, total: str, *, chosen: bool, signed: bool) -> list[str]:
    if signed:
        return [
            f"The server picked the seed for table {table!r:.40}, and signed every draw and the "
            "events that came of it. The code in that table's links starts with those letters.",
            "Moves that rolled nothing, chat, the positions shown and the outcome are not checked.",
        ]
    lines = ["The host chose this seed, and so could foresee the draws."] if chosen else []
    gap = "that these are the draws that were made, with none added, dropped or moved"
    if total:
        why = f"A chosen seed signs nothing, so compare this ledger with the table's: {total}."
        return [*lines, f"Not proved: {gap}. {why}"]
    who = "" if chosen else ", or that the host did not choose the seed"
    why = "A table that was opened by Quietus 0.1 keeps no ledger, and this one has none."
    return [*lines, f"Not proved: {gap}{who}. {why}"]


def _revealed_seed(recording: Recording) -> str:
    first, table = recording[0].view["table"], recording[-1].view["table"]
    if table["status"] != "over":
        raise Failure(
            "Not verified: the game is unfinished and its seed still secret, so this file cannot "
            "prove that any roll was fair. Export it again once the game is over."
        )
    if table.get("dice") != RECIPE:
        raise Failure(f"Not verified: this Quietus has no dice recipe {table.get('dice')!r:.20}.")
    for update in recording:
        for key, what in _FIXED.items():
            if update.view["table"].get(key) != first.get(key):
                raise _altered(f"{what} changes at update {update.seq}")
    seed = table.get("seed")
    if not isinstance(seed, str) or commitment(seed) != first["commitment"]:
        raise _altered("the seed is not the one to which the table committed")
    return seed


def _count_shown(entry: Entry, events: list[dict[str, Any]], *, six_sided: bool) -> int:
    """Events may leave a roll out, such as a card's draw, but cannot add or reorder any."""
    rolled, count = (face for sides, face in entry.draws if sides == 6 or not six_sided), 0
    for event in events:
        shown = event.get("dice", [])
        if not isinstance(shown, list) or not all(face in rolled for face in shown):
            raise _altered(
                f"update {entry.seq} shows the dice {shown!r:.60}, which it did not roll"
            )
        count += len(shown)
    return count


def _check_secret_events(entry: Entry) -> None:
    """A replay shows these in place of the public events, so they may only add to them."""
    shown = iter(entry.private_events)
    if entry.draws and not all(event in shown for event in entry.events):
        raise _altered(f"the secret events of update {entry.seq} leave out or change a public one")
    _count_shown(entry, entry.private_events, six_sided=False)


def _refuse_extra(entry: Entry, extra: int) -> None:
    if extra > 0:
        draws = "a draw" if extra == 1 else f"{extra:,} draws"
        raise _altered(f"update {entry.seq} has {draws} that none of its events accounts for")


def _check_who_chose(seed: str, *, chosen: bool, signed: bool, has_ledger: bool) -> None:
    if chosen and signed:
        raise _altered("it says that the host chose the seed, which this table's server picked")
    if not chosen and not signed and (has_ledger or not _SEED_BEFORE_LEDGERS.fullmatch(seed)):
        raise _altered("it says that the server picked the seed, and no server picks such a one")


def _check_proof(proof: Any, total: str, signing_seed: str | None) -> None:
    if not isinstance(proof, dict):
        raise _altered("the ledger that this table kept is missing")
    if proof.get("ledger") != total:
        raise _altered("the draws, or the events that came of them, are not those in the ledger")
    if signing_seed and not ledger.is_signed(signing_seed, total, str(proof.get("signature"))):
        raise _altered("the ledger is not the one that the table's server signed")


def _altered(why: str) -> Failure:
    return Failure(f"Verification failed: {why}.")
