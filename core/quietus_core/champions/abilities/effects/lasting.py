"""Effects that last for an attack, a phase or a round."""

from typing import Any

from quietus_core.champions.abilities import amounts, usable
from quietus_core.champions.abilities.effects.characters import current_attack, present
from quietus_core.champions.abilities.effects.registry import always, effect
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import heads

_KEPT_OPEN = {"number_of", "against", "harmed_by"}
_CARD = ["group", ["card"], []]
_SHORT = {"attack": "ATK", "thwart": "THW", "defense": "DEF", "recover": "REC", "scheme": "SCH"}


@effect(always)
def note_power(play: Play, scope: Frame, roles: list[str], power: str) -> None:
    scope["power"] = power


@effect(present, "player")
def discount(
    play: Play, scope: Frame, roles: list[str], amount: Any, kind: Node = _CARD, span: str = "phase"
) -> None:
    """One discount serves all of the players, and goes with the first card that it fits."""
    number = usable.amount(play, scope, amount)
    target = ["both", *(["card", role] for role in roles)]
    less = number if kind == _CARD else ["either", ["buying", kind], number, 0]
    _last(play, scope, target, "discount", less, span)
    what = "card" if kind == _CARD else f"fitting {kind[1][0].replace('_', ' ')}"
    for role in roles:
        text = f"{{player}}'s next {what} this {span} costs {{amount}} less."
        play.tell("lasting", text, player=role, amount=number)


@effect(present, "character")
def lasting(play: Play, scope: Frame, cards: list[str], boons: list[Node], until: str) -> None:
    """A bonus to each of a group covers latecomers, and one that counts cards keeps counting."""
    written = scope["effects"][0][1] if scope["effects"][0][0] == "lasting" else ["this"]
    covered = [written] if written[0] == "each" else [["card", card] for card in cards]
    period = until
    if until == "attack":
        if not (attack := current_attack(play, scope)):
            return
        period = f"attack {attack['n']}"
    elif until == "use":
        period = f"attack {scope['trigger']['frame']}"
    for key, amount in boons:
        if key == "used":
            used = play.frame(scope["trigger"]["frame"])
            key = used.get("power", "defense")
        key = scope.get("power", "") if key == "chosen" else key
        number = amounts.of(play, scope, amount)
        counts = heads(amount) & _KEPT_OPEN and not heads(amount) & {*amounts.REMEMBERED, "done"}
        for target in covered:
            _last(play, scope, target, key, amount if counts else number, period)
        boon = (
            f"{number:+} {_SHORT[key]}" if key in _SHORT else f"{key.replace('_', ' ')} ({number})"
        )
        if key.startswith(("cannot ", "ignores ", "loses ")) or key == "immune":
            boon = key
        elif key.startswith("trait "):
            boon = f"the {key[6:].title()} trait"
        play.tell(
            "lasting", "For this {until}, {cards}: {boon}.", cards=cards, boon=boon, until=until
        )


def _last(play: Play, scope: Frame, target: Node, key: str, amount: Any, until: str) -> None:
    kept = {each: scope[each] for each in ("source", "you", "actor", "that") if each in scope}
    entry = {"scope": kept, "target": target, "key": key, "amount": amount, "until": until}
    play.position.lasting = [*play.position.lasting, entry]
    play.changed()
