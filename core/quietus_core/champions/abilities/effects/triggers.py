"""Effects of interrupts that change their trigger: preventing, replacing and cancelling."""

from typing import Any

from quietus_core.champions.abilities import amounts, scopes, usable
from quietus_core.champions.abilities.effects.registry import effect
from quietus_core.champions.rules import reveal
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame


def _interrupted(play: Play, scope: Frame, *_: object) -> Frame:
    return play.frame(scope.get("trigger", {}).get("frame", 0))


def _can_replace(play: Play, scope: Frame, role: str) -> bool:
    frame = _interrupted(play, scope)
    return reveal.has_effects(play, frame) if frame.get("do") == "reveal" else bool(frame)


@effect(_can_replace)
def replace(play: Play, scope: Frame, roles: list[str]) -> None:
    """What happens instead of a reveal takes the place of the card's When Revealed effects."""
    frame = _interrupted(play, scope)
    frame["cancelled" if frame["do"] == "reveal" else "replaced"] = True


def _prevent(play: Play, scope: Frame, amount: Any, what: str) -> None:
    frame = _interrupted(play, scope)
    prevented = min(usable.amount(play, scope, amount), frame["amount"])
    frame["amount"] -= prevented
    scope["prevented"] = scope.get("prevented", 0) + prevented
    play.tell(
        "prevent", "{amount} {what} is prevented.", card=frame["card"], amount=prevented, what=what
    )


@effect(_interrupted)
def prevent_damage(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    if "amount" in _interrupted(play, scope):
        _prevent(play, scope, amount, "damage")
    else:
        _change(play, scope, "more damage", -usable.amount(play, scope, amount))


def _change(play: Play, scope: Frame, key: str, amount: int) -> None:
    """Change what an attack, a thwart or an event that is being played will do."""
    frame = _interrupted(play, scope)
    frame = frame.get("scope", frame)
    frame[key] = frame.get(key, 0) + amount
    what = "damage" if key == "more damage" else "threat removed"
    change = "prevented" if amount <= -amounts.ALL else f"changed by {amount:+}"
    play.tell("lasting", f"Its {what} is {change}.")


@effect(_interrupted)
def more_damage(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    _change(play, scope, "more damage", usable.amount(play, scope, amount))


@effect(_interrupted)
def more_removed(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    _change(play, scope, "more removed", usable.amount(play, scope, amount))


@effect(lambda play, scope, role: _interrupted(play, scope).get("icons"))
def cancel_icons(play: Play, scope: Frame, roles: list[str]) -> None:
    frame = _interrupted(play, scope)
    scope["cancelled"] = frame.pop("icons")
    play.nearest("attack", "scheme")["boost"] -= scope["cancelled"]
    play.tell("cancel", "The boost icons of {card} are cancelled.", card=frame["card"])


def _has_boost_ability(play: Play, scope: Frame, role: str) -> bool:
    frame = _interrupted(play, scope)
    return not frame.get("cancelled") and bool(scopes.of_kind(play, frame["card"], "boost", role))


@effect(_has_boost_ability)
def cancel_boost(play: Play, scope: Frame, roles: list[str]) -> None:
    frame = _interrupted(play, scope)
    frame["cancelled"] = True
    play.tell("cancel", "The Boost ability of {card} is cancelled.", card=frame["card"])


@effect(_interrupted)
def prevent_threat(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    _prevent(play, scope, amount, "threat")


@effect(_interrupted)
def reduce_threat(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    frame = _interrupted(play, scope)
    if frame["do"] == "scheme":
        frame["reduced"] = frame.get("reduced", 0) + usable.amount(play, scope, amount)
    else:
        _prevent(play, scope, amount, "threat")


@effect(lambda play, scope, card: card in play.pieces and _interrupted(play, scope))
def absorb(play: Play, scope: Frame, cards: list[str]) -> None:
    amount, piece = _interrupted(play, scope)["amount"], play.pieces[cards[0]]
    piece.damage += amount
    play.changed()
    text = "{amount} damage is placed on {card}."
    play.tell("damage", text, card=cards[0], amount=amount, total=piece.damage)


@effect(_can_replace)
def cancel_revealed(play: Play, scope: Frame, roles: list[str]) -> None:
    frame = _interrupted(play, scope)
    frame["cancelled"] = True
    play.tell("cancel", "The When Revealed effects of {card} are cancelled.", card=frame["card"])


@effect(lambda play, scope, role: reveal.can_cancel(play, _interrupted(play, scope)))
def cancel_card(play: Play, scope: Frame, roles: list[str]) -> None:
    frame = _interrupted(play, scope)
    frame["cancelled"] = frame["replaced"] = True
    entered = play.frame(frame.get("report", 0)).get("entered", [])
    entered[:] = [card for card in entered if card != frame["card"]]
    scopes.mention(scope, [frame["card"]])
    play.tell("cancel", "{card} is cancelled.", card=frame["card"])


@effect(_interrupted)
def cancel_attack(play: Play, scope: Frame, roles: list[str]) -> None:
    frame = _interrupted(play, scope)
    frame["replaced"], schemes = True, frame["do"] == "scheme"
    play.tell("cancel", "The activation is cancelled." if schemes else "The attack is cancelled.")
