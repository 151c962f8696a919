"""Checks that the steps of a mission's own cards and tactics make sense."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import to_builtins

from quietus_core.assassins.board.cards import Card, Step, Tactic
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.content import defaults
from quietus_core.files import quoted, unknown

MOST_ATTACKS = 2
"""In a tactic, whose forecast must try the ways that they can go."""

_PICKING = ("who", "pick", "kinds", "status", "without", "within", "of", "seen")
_GIFT = (*_PICKING, "title", "text")
_BOOSTS = ("dice", "extra_dice", "modifier", "wounds", "range", "reroll")
_GROUPS = ("assassins", "renegades", "everyone")
_STATUSES = ("patrol", "alert", "stunned", "active")


class Verb(NamedTuple):
    """The `keys` that a step may have, those that it `needs`, and the one `side` that it suits."""

    keys: tuple[str, ...]
    needs: tuple[str, ...] = ("who",)
    amounts: tuple[int, int] | None = None
    side: str = ""
    in_tactics: bool = True


VERBS = {
    "choose": Verb(_PICKING),
    "enter": Verb(("kind", "status"), ("kind",), (1, 6), in_tactics=False),
    "alert": Verb(_PICKING, side="renegades"),
    "calm": Verb(_PICKING, side="renegades"),
    "stun": Verb(_PICKING),
    "attack": Verb((*_PICKING, "dice", "modifier", "wounds"), ("who", "dice")),
    "kill": Verb(_PICKING),
    "heal": Verb(_PICKING, amounts=(1, 20)),
    "move": Verb(_PICKING, amounts=(0, 6), side="renegades", in_tactics=False),
    "hunt": Verb(_PICKING, side="renegades", in_tactics=False),
    "boost": Verb((*_GIFT, "on", *_BOOSTS), ("who", "on")),
    "disguise": Verb(_GIFT, side="assassins"),
    "steps": Verb(_GIFT, amounts=(1, 12), side="assassins"),
    "actions": Verb(_GIFT, amounts=(-2, 3), side="assassins"),
    "hurry": Verb((), (), (1, 6), in_tactics=False),
    "halt": Verb((), (), in_tactics=False),
    "ritual": Verb((), (), (1, 3), in_tactics=False),
    "draw": Verb((), (), (1, 3), in_tactics=False),
}


def step_mistakes(key: str, source: Card | Tactic, kinds: Collection[str]) -> Iterator[str]:
    """`key` is the place of the card or tactic, and `kinds` are all the kinds of figure."""
    tactic = source if isinstance(source, Tactic) else None
    target = "renegades" if tactic and tactic.aim == "target" else ""
    for name in ("title", "text"):
        if not getattr(source, name):
            yield f"{key}.{name}: it is empty; players need to read it."
    if tactic and not tactic.steps:
        yield f"{key}.steps: a tactic needs at least one step."
    if tactic and tactic.aim != "target" and "range" in to_builtins(tactic):
        yield f"{key}.range: only a tactic with aim = 'target' has one; a step has within."
    if tactic and sum(step.do == "attack" for step in tactic.steps) > MOST_ATTACKS:
        yield f"{key}.steps: a tactic may have {MOST_ATTACKS} attack steps at most."
    for number, step in enumerate(source.steps, 1):
        side = {"self": "assassins", "target": target}.get(step.who, step.who)
        for name, what in _faults(step, kinds, side, target, in_tactic=bool(tactic)):
            yield f"{key}.steps[{number}].{name}: {what}"
        if step.do == "choose":
            target = side or "everyone"


def entering(kinds: Collection[str]) -> list[str]:
    """The kinds that come from a supply."""
    return [kind for kind in kinds if kind not in (*ASSASSINS, "drask")]


def _faults(
    step: Step, kinds: Collection[str], side: str, target: str, *, in_tactic: bool
) -> Iterator[tuple[str, str]]:
    """Each key at fault, and why. `side` is whom the step picks, and `target` whose that is."""
    if not (verb := VERBS.get(step.do)):
        yield "do", unknown(step.do, "step", VERBS)
        return
    if in_tactic and not verb.in_tactics:
        yield "do", f"only an event card can have the step {step.do}."
        return
    given, allowed = to_builtins(step), (*verb.keys, *["amount"] * bool(verb.amounts))
    for name in given:
        if name not in ("do", *allowed):
            takes = f"it takes {', '.join(allowed)}" if allowed else "it takes no other key"
            yield name, f"this means nothing to the step {step.do}; {takes}."
    yield from ((name, f"the step {step.do} needs it.") for name in verb.needs if name not in given)
    if verb.amounts and not verb.amounts[0] <= step.count <= verb.amounts[1]:
        yield "amount", f"write {verb.amounts[0]} to {verb.amounts[1]}, not {step.count}."
    if step.do == "enter":
        if step.kind and step.kind not in entering(kinds):
            yield "kind", unknown(step.kind, "kind that can enter", entering(kinds))
        if step.status not in ("", "patrol", "alert"):
            yield "status", f"write patrol or alert, not {quoted(step.status)}."
    elif step.who and "who" in allowed:
        yield from _picking_faults(step, kinds, target, in_tactic=in_tactic)
        if verb.side and side in _GROUPS and side != verb.side:
            yield "who", f"the step {step.do} is for {verb.side} alone."
    if step.do == "boost":
        if step.on not in ("", "shoot", "fight"):
            yield "on", f"write shoot or fight, not {quoted(step.on)}."
        if not given.keys() & _BOOSTS:
            yield "do", f"say what the boost changes, with any of {', '.join(_BOOSTS)}."
        if step.range and step.on == "fight":
            yield "range", "a Fight has no range."
        if step.reroll and side != "assassins":
            yield "reroll", "only assassins roll again."


def _picking_faults(
    step: Step, kinds: Collection[str], target: str, *, in_tactic: bool
) -> Iterator[tuple[str, str]]:
    groups = (*_GROUPS, "target", *["self"] * in_tactic)
    if step.who not in groups:
        yield "who", f"write one of {', '.join(groups)}, not {quoted(step.who)}."
        return
    if step.of not in ("", "target"):
        yield "of", f"write target, or leave the key out; not {quoted(step.of)}."
    if not target and "target" in (step.who, step.of):
        how = "give the tactic aim = 'target', or " * in_tactic
        yield "of" if step.of else "who", f"there is no target yet; {how}choose one in a step."
    measures = step.within or step.pick == "nearest"
    if step.of and not measures:
        yield "of", "it says from where within or pick = 'nearest' is measured; give one of them."
    if measures and not (step.of or in_tactic) and step.who in ("assassins", "everyone"):
        yield "of", "a card measures from the assassins; to pick among them, measure from a target."
    if step.pick == "random" and (in_tactic or step.who != "assassins"):
        yield "pick", "only a card picks at random, and only among assassins."
    if step.seen and not in_tactic:
        yield "seen", "only a tactic has a user who sees."
    if step.status not in ("", *_STATUSES):
        yield "status", f"write one of {', '.join(_STATUSES)}, not {quoted(step.status)}."
    if step.without and step.without not in defaults.abilities():
        yield "without", unknown(step.without, "ability", defaults.abilities())
    yield from (("kinds", unknown(k, "kind", kinds)) for k in step.kinds if k not in kinds)
