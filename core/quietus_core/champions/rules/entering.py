"""Cards entering play, identities changing form, and the limits that then apply."""

from collections.abc import Sequence

from quietus_core.champions.abilities import amounts, counters, scopes, usable
from quietus_core.champions.cards.face import CHARACTERS, IDENTITIES, SCHEMES
from quietus_core.champions.rules import damage, figures, threat, zones
from quietus_core.champions.rules.happenings import respond, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import ENCOUNTER, Frame, Piece
from quietus_core.game import Role

_MOST_RESTRICTED = 2
_HELD = frozenset({"ally", "upgrade", "support", "player_side_scheme", "minion", "obligation"})


def enter(
    play: Play, card: str, role: Role, on: str = "", marks: Sequence[str] = (), side: str = ""
) -> list[Frame]:
    """Put a card into play for a player, and return the triggers of its arrival."""
    zones.lift(play, card)
    face, serial = play.content.faces[side] if side else play.face(card), play.next_serial()
    piece = Piece(face.code, serial, role if face.type in _HELD else "", on, marks=list(marks))
    play.pieces[card], play.position.newcomer = piece, card
    play.position.gone.pop(card, None)
    play.changed()
    happenings = [trigger("enter", card, player=role)]
    if face.type == "minion":
        piece.engaged = serial
        happenings.append(trigger("engage", card, role, player=role))
        play.tell("enter", "{card} engages {player}.", card=card, player=role)
    elif on:
        play.tell("enter", "{card} is attached to {target}.", card=card, target=on)
    else:
        play.tell("enter", "{card} enters play.", card=card)
    equip(play, card)
    return happenings


def equip(play: Play, card: str) -> None:
    """Give a card the threat, counters and status that it starts with."""
    face, piece = play.face(card), play.pieces[card]
    piece.threat += figures.value(play, card, "hinder")
    if face.type in SCHEMES:
        piece.threat += figures.value(play, card, "base_threat")
    starting = amounts.of(play, {"source": card}, face.rules.get("starts_with", 0))
    kind = face.rules.get("counter_kind", counters.ANY_KIND)
    counters.add(piece, figures.value(play, card, "uses") + starting, kind)
    if figures.value(play, card, "toughness") and "tough" not in piece.status:
        piece.status = [*piece.status, "tough"]


def namesake(play: Play, card: str) -> str:
    """The card in play that keeps a unique card out, if there is one."""
    face = play.face(card)
    for other in play.pieces if face.unique else ():
        rival = play.content.faces[play.pieces[other].face]
        if rival.type in IDENTITIES:
            sides = {side.type: side.name for side in (rival, play.content.faces[rival.back])}
            if (face.name, face.subname) == (sides.get("hero"), sides.get("alter_ego")):
                return other
        elif other != card and (rival.name, rival.subname) == (face.name, face.subname):
            return other
        if face.type == "minion" and other != card and rival.unique and rival.name == face.name:
            return other
    return ""


def engage(play: Play, minion: str, role: Role) -> None:
    play.pieces[minion].player, play.pieces[minion].engaged = role, play.next_serial()
    play.changed()
    play.tell("engage", "{card} engages {player}.", card=minion, player=role)
    play.call("arrival", card=minion, after=[trigger("engage", minion, role, player=role)])


def turn_over(play: Play, card: str) -> None:
    """Turn up the other face of a card that is no identity. It starts as that face would."""
    piece, back = play.pieces[card], play.content.faces[play.face(card).back]
    play.tell("lasting", "{card} is turned over, to {back}.", card=card, back=back.name)
    if back.type != play.face(card).type and card != "villain":
        arrival = enter(play, card, piece.player or play.addressee(), side=back.code)
        play.call("arrival", card=card, after=arrival)
        return
    piece.face, piece.dying = back.code, False
    play.changed()
    equip(play, card)
    if card == "villain":
        scopes.resolve_all(play, card, "revealed", play.position.first)


def why_not_flip(play: Play, role: Role) -> str:
    other = play.content.faces[play.face(role).back].type
    barred = any(figures.is_barred(play, role, act) for act in ("change form", f"become {other}"))
    return "A card in play keeps you from changing form." if barred else ""


def flip(play: Play, role: Role) -> None:
    before = play.name(role)
    play.pieces[role].face = play.position.players[role].face = play.face(role).back
    play.changed()
    form = play.face(role).type
    play.tell("form", "{before} becomes {player}.", player=role, form=form, before=before)
    respond(play, [trigger("flip", role, player=role, **{form: True})])


def settle(play: Play) -> None:
    """Apply the rules that hold at every moment: empty decks, hit points and limits."""
    for role in play.order():
        zones.refill(play, role)
    if play.content.blanks:
        figures.blank_out(play)
    for card, piece in play.pieces.items():
        if piece.status:
            figures.shed_statuses(play, card)
        face = play.content.faces[piece.face]
        mortal = face.type in CHARACTERS and (
            piece.damage or piece.under or "health" in face.numbers
        )
        if mortal and piece.damage >= figures.value(play, card, "health"):
            damage.defeat(play, card)
    if play.content.watching and not play.calls:
        _watch(play)
    if not play.nearest("limit") and _excess(play):
        play.call("limit", newcomer=play.position.newcomer)


def _watch(play: Play) -> None:
    """Resolve an unlabelled "if" of a card in play, once its condition holds."""
    busy = {frame.get("source") for frame in play.position.stack if frame.get("watching")}
    for card in play.pieces if not play.position.halted else ():
        role = play.holder(card) or play.addressee()
        for number in scopes.of_kind(play, card, "watch", role) if card not in busy else ():
            scope = scopes.new(play, card, number, role)
            if not usable.obstacle(play, scope):
                scopes.resolve(play, scope | {"watching": True})
                return


def _excess(play: Play) -> tuple[Role, list[str], str] | None:
    """A player who has too many of something, those cards, and what they are."""
    groups: dict[tuple[Role, str], list[str]] = {}
    restricted = figures.showing(play, "restricted")
    for card, piece in play.pieces.items():
        kind = play.content.faces[piece.face].type
        if kind == "ally" and not figures.value(play, card, "uncounted"):
            groups.setdefault((piece.player, "allies"), []).append(card)
        elif kind == "player_side_scheme":
            groups.setdefault(("", "player side schemes"), []).append(card)
        if card in restricted and piece.player and figures.value(play, card, "restricted"):
            groups.setdefault((piece.player, "restricted cards"), []).append(card)
    for (role, what), cards in groups.items():
        if what == "allies":
            limit = figures.value(play, role, "ally_limit")
        else:
            limit = _MOST_RESTRICTED if role else 1 + (len(play.content.roles) > 2)
        if len(cards) > limit:
            return role or play.pieces[cards[-1]].player, cards, what
    return None


def _keep_to_limit(play: Play, frame: Frame) -> None:
    if not (excess := _excess(play)):
        return
    role, cards, what = excess
    loose = [card for card in cards if not figures.value(play, card, "permanent")]
    options = [card for card in loose if card != frame["newcomer"]] or loose
    picked = frame.pop("answer", options)
    if len(picked) > 1:
        play.ask(
            frame, "cards", [role], f"There are too many {what}. Discard one.", options=options
        )
    elif picked:
        play.tell("discard", "{cards} is discarded to make room.", cards=picked)
        zones.discard(play, picked[0])
        play.repeat()


def _quickstrike(play: Play, frame: Frame) -> None:
    card = frame["card"]
    piece = play.pieces.get(card)
    strikes = (
        piece and play.face(card).type == "minion" and figures.value(play, card, "quickstrike")
    )
    if piece and strikes and play.is_hero(piece.player):
        play.call("attack", enemy=card, player=piece.player)


def _answer_arrival(play: Play, frame: Frame) -> None:
    respond(play, frame["after"])


def _clear_if_empty(play: Play, frame: Frame) -> None:
    threat.defeat_if_clear(play, frame["card"])


def _farewell(play: Play, frame: Frame) -> None:
    """Resolve what a card does on leaving play, unless it left with its player."""
    if (role := frame["player"] or play.addressee()) in play.pieces:
        scopes.resolve_all(play, frame["card"], "left", role, host=frame["host"])


def _refill(play: Play, frame: Frame) -> None:
    zones.refill(play, ENCOUNTER)


procedure("farewell", _farewell)
procedure("limit", _keep_to_limit)
procedure("quickstrike", _quickstrike)
procedure("arrival", _quickstrike, _answer_arrival, _clear_if_empty)
procedure("refill", _refill)
