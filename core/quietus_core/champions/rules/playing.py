"""Playing a card from the hand, and the basic powers."""

from collections.abc import Container

from quietus_core.champions.abilities import conditions, groups, scopes
from quietus_core.champions.cards.face import ENEMIES
from quietus_core.champions.rules import damage, entering, figures, reveal, threat, zones
from quietus_core.champions.rules.happenings import interrupt, respond, respond_to_all, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.words import title
from quietus_core.game import Role

FORMS = {"hero": "hero", "alter_ego": "alter-ego"}


def why_not_playable(play: Play, card: str, role: Role) -> str:
    """What a card's conditions of play have against it, or nothing."""
    face = play.face(card)
    if (form := face.rules.get("form_only")) and play.face(role).type != form:
        return f"{face.name} can be played only in {FORMS[form]} form."
    needed = face.rules.get("only_if")
    if needed and not conditions.holds(play, {"source": card, "you": role}, needed):
        return f"The condition for playing {face.name} is not met."
    if why := _why_restrained(play, card, role):
        return why
    if face.type == "event":
        return ""
    if other := entering.namesake(play, card):
        return f"{face.name} is unique, and {play.name(other)} is already in play."
    if places(play, card, role):
        return ""
    if "attach" in face.rules and _has_room(play, card, role):
        return f"There is nothing that {face.name} can be attached to."
    if "max_per_player" not in face.rules:
        return f"You have as many cards of {face.name}'s kind in play as it allows."
    return f"A player may have only {face.rules['max_per_player']} {face.name} in play."


def _why_restrained(play: Play, card: str, role: Role) -> str:
    face = play.face(card)
    if figures.is_barred(play, role, "play", card):
        return f"A card in play keeps you from playing {face.name}."
    if "max_per_period" in face.rules:
        most, span = face.rules["max_per_period"]
        played = (play.face(other).name for _, other in play.position.played.get(span, ()))
        if sum(name == face.name for name in played) >= most:
            return f"Only {most} {face.name} may be played each {span}."
    if "team_up" in face.rules:
        friends = map(play.face, play.in_play("hero", "alter_ego", "ally"))
        names = {name for each in friends for name in (each.title, title(each.subname))}
        if not set(face.rules["team_up"]) <= names:
            return f"{face.name} needs both of its team in play."
    return ""


def places(play: Play, card: str, role: Role) -> list[str]:
    """The hosts that a card can go on, or else the players who can take it."""
    rules = play.face(card).rules
    if "attach" in rules:
        return reveal.hosts(play, card, role) if _has_room(play, card, role) else []
    roles = play.order(role) if "any_control" in rules else [role]
    return [each for each in roles if _has_room(play, card, each)]


def _has_room(play: Play, card: str, role: Role) -> bool:
    face = play.face(card)
    if "max_kind_per_player" in face.rules:
        most, kind = face.rules["max_kind_per_player"]
        held = map(play.controller, groups.members(play, {"source": card}, kind))
        if sum(each == role for each in held) >= most:
            return False
    if "max_per_player" not in face.rules:
        return True
    own = [other for other, piece in play.pieces.items() if piece.player == role]
    return bool(
        sum(play.face(other).name == face.name for other in own) < face.rules["max_per_player"]
    )


def _playing(frame: Frame) -> Frame:
    role = frame["player"]
    return trigger("play", role, frame["card"], player=role, paid=frame.get("paid", []))


def _being_played(play: Play, frame: Frame) -> None:
    interrupt(play, frame, _playing(frame))


def _resolve_card(play: Play, frame: Frame) -> None:
    card, role = frame["card"], frame["player"]
    frame["after"] = [_playing(frame)]
    if "scope" in frame:
        scopes.resolve(play, frame.pop("scope"))
        return
    attaches = "attach" in play.face(card).rules
    options = frame.pop("answer", None) or places(play, card, role)
    if len(options) > 1:
        text = f"Attach {play.name(card)} to what?" if attaches else f"Who gets {play.name(card)}?"
        play.ask(frame, "cards", [role], text, options=options, source=card)
    elif options:
        controller, host = (role, options[0]) if attaches else (options[0], "")
        arrival = entering.enter(play, card, controller, host)
        frame["after"] += [each | {"paid": frame.get("paid", [])} for each in arrival]


def _discard_event(play: Play, frame: Frame) -> None:
    if frame["card"] in play.piles["resolving"]:
        zones.discard(play, frame["card"])


def _clear_if_empty(play: Play, frame: Frame) -> None:
    threat.defeat_if_clear(play, frame["card"])


procedure("play", _being_played, _resolve_card, _discard_event, respond_to_all, _clear_if_empty)


def why_not_attackable(play: Play, card: str, attacker: str, ignored: Container[str] = ()) -> str:
    if card not in play.pieces or play.face(card).type not in ENEMIES:
        return f"{play.name(card)} is not an enemy in play."
    if figures.is_barred(play, attacker, "attack", card) or figures.is_barred(
        play, card, "be attacked"
    ):
        return f"{play.name(attacker)} cannot attack {play.name(card)}."
    if "guard" in ignored or figures.value(play, attacker, "ignores guard"):
        return ""
    for minion in play.engaged(play.controller(attacker)) if card == "villain" else ():
        if figures.value(play, minion, "guard"):
            return f"{play.name(minion)} guards the villain: defeat it first."
    return ""


def why_powerless(play: Play, card: str, power: str) -> str:
    """Why a character cannot use a basic power now, or nothing."""
    face, piece = play.face(card), play.pieces[card]
    if (face.type == "ally" and power not in face.numbers) or figures.is_barred(play, card, power):
        return f"{face.name} cannot {power}."
    if face.type == ("hero" if power == "recover" else "alter_ego"):
        return f"You must be in {'alter-ego' if power == 'recover' else 'hero'} form to {power}."
    if piece.exhausted:
        return f"{face.name} is exhausted."
    return f"{face.name} has no damage to heal." if power == "recover" and not piece.damage else ""


def why_not_target(play: Play, card: str, power: str, target: str) -> str:
    """A stunned attacker or a confused thwarter needs no legal target."""
    if figures.has_status(play, card, scopes.REPLACED_BY[power]):
        return ""
    if power == "attack":
        return why_not_attackable(play, target, card)
    return threat.why_not_removable(play, target, card)


def use_power(play: Play, card: str, power: str, target: str) -> None:
    """A basic attack or thwart resolves as an ability with that tag."""
    play.pieces[card].exhausted = True
    used = "attack" if power == "thwart" and figures.value(play, target, "assault") else power
    amount = ["measured", ["this"], ["current_measure", used]]
    effect = ["damage" if power == "attack" else "remove_threat", ["card", target], amount]
    scope = {"source": card, "you": play.controller(card), "by": card, "tags": [power]}
    scopes.resolve(play, scope | {"basic": True, "power": used, "on": target, "effects": [effect]})


def recover(play: Play, role: Role) -> None:
    play.pieces[role].exhausted = True
    play.tell("recover", "{player} recovers.", player=role)
    play.call("recovery", player=role, power="recover")


def _recovering(frame: Frame) -> Frame:
    return trigger("recover", frame["player"], player=frame["player"], basic=True)


def _about_to_recover(play: Play, frame: Frame) -> None:
    interrupt(play, frame, _recovering(frame))


def _heal(play: Play, frame: Frame) -> None:
    role = frame["player"]
    if role in play.pieces and not figures.is_barred(play, role, "be healed"):
        damage.heal(play, role, figures.value(play, role, "recover"))
    scopes.end_attack(play, frame)
    respond(play, [_recovering(frame)])


procedure("recovery", _about_to_recover, _heal)
