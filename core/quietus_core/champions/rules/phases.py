"""A round: the player phase, and then the villain phase."""

from quietus_core.champions.abilities import scopes
from quietus_core.champions.rules import activation, figures, zones
from quietus_core.champions.rules.happenings import announce, respond, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame

_MOST_IN_A_STEP = 100
"""Cards that bring on more cards could otherwise keep the villain phase going for ever."""


def _start_player_phase(play: Play, frame: Frame) -> None:
    play.position.phase = "player"
    text = "Round {round}: the player phase."
    play.tell("phase", text, phase="player", round=play.position.round)
    _announce(play, frame, "phase_begins")
    for role in play.order():
        play.call("turn", player=role)


def _announce(play: Play, frame: Frame, kind: str) -> None:
    announce(play, frame, trigger(kind, "main", **{f"{play.position.phase}_phase": True}))


def _discard(play: Play, frame: Frame) -> None:
    play.position.turn = ""
    done = frame.get("passed", ())
    if roles := [role for role in play.order() if role not in done and play.pile(role, "hand")]:
        frame["answered"] = play.position.round
        play.ask(frame, "discard", roles, "The player phase is over. Discard any cards, then draw.")
    else:
        frame.pop("passed", None)


def _draw_and_ready(play: Play, frame: Frame) -> None:
    for role in play.order():
        zones.draw(
            play, role, figures.value(play, role, "hand_size") - len(play.pile(role, "hand"))
        )
    for card, piece in play.pieces.items():
        piece.exhausted &= figures.is_barred(play, card, "ready")
    play.tell("ready_all", "All cards ready.")
    _announce(play, frame, "phase_ends")


def _end_player_phase(play: Play, frame: Frame) -> None:
    _end(play, "phase")


def _start_villain_phase(play: Play, frame: Frame) -> None:
    position = play.position
    position.phase = "villain"
    play.tell("phase", "Round {round}: the villain phase.", phase="villain", round=position.round)
    _announce(play, frame, "phase_begins")


def _escalate(play: Play, frame: Frame) -> None:
    play.call("threat", card="main", amount=escalation(play), step_one=True)
    respond(play, [trigger("step_one", "main")])


def escalation(play: Play) -> int:
    extra = figures.icons(play, "acceleration") + play.position.acceleration
    return figures.value(play, "main", "escalation_threat") + extra


def _activate_enemies(play: Play, frame: Frame) -> None:
    for role in play.order():
        play.call("enemies", player=role)


def _deal_encounter_cards(play: Play, frame: Frame) -> None:
    order = play.order()
    for at in range(len(order) + figures.icons(play, "hazard")):
        zones.deal_encounter(play, order[at % len(order)])


def _reveal_encounter_cards(play: Play, frame: Frame) -> None:
    for role in play.order(frame.pop("revealer", "")):
        if waiting := play.pile(role, "facedown"):
            frame["revealer"], frame["revealed"] = role, frame.get("revealed", 0) + 1
            if frame["revealed"] <= _MOST_IN_A_STEP:
                play.call("reveal", card=waiting[0], player=role, from_deck=True)
                play.repeat()
            else:
                play.tell("loop", "Encounter cards keep dealing more, so the rest wait a round.")
            return


def _end_villain_phase(play: Play, frame: Frame) -> None:
    _announce(play, frame, "phase_ends")


def _end_round(play: Play, frame: Frame) -> None:
    for card in [card for card in play.pieces if figures.value(play, card, "temporary")]:
        if card in play.pieces and card in play.content.owners:
            play.tell("discard", "{cards} is temporary, and is discarded.", cards=[card])
            zones.discard(play, card)
    frame.pop("revealed", None)
    frame.pop("revealer", None)
    _end(play, "phase")
    _end(play, "round")


def _next_round(play: Play, frame: Frame) -> None:
    position, order = play.position, play.order()
    position.first, position.round = order[1 % len(order)], position.round + 1
    for player in position.players.values():
        player.flipped = False
    frame["at"] = "start_player_phase"


def _end(play: Play, period: str) -> None:
    position = play.position
    figures.expire(play, period)
    position.used = {key: until for key, until in position.used.items() if until != period}
    position.played.pop(period, None)
    if period != "turn":
        _end(play, "turn")
        for player in position.players.values():
            player.passing = False
    for scope in position.delayed:
        if scope["until"] == period:
            scopes.resolve(play, scope)
    position.delayed = [scope for scope in position.delayed if scope["until"] != period]


procedure(
    "round",
    _start_player_phase,
    _discard,
    _draw_and_ready,
    _end_player_phase,
    _start_villain_phase,
    _escalate,
    _activate_enemies,
    _deal_encounter_cards,
    _reveal_encounter_cards,
    _end_villain_phase,
    _end_round,
    _next_round,
)


def _begin_turn(play: Play, frame: Frame) -> None:
    if (role := frame["player"]) in play.pieces:
        play.position.turn = role
        play.tell("turn", "It is {player}'s turn.", player=role)
        announce(play, frame, trigger("turn_begins", role, player=role))


def _take_turn(play: Play, frame: Frame) -> None:
    role = frame["player"]
    if role in play.pieces and not frame.get("ended"):
        play.position.gone.clear()
        play.ask(frame, "turn", [role], "")
    elif role in play.pieces:
        announce(play, frame, trigger("turn_ends", role, player=role))


def _end_turn(play: Play, frame: Frame) -> None:
    _end(play, "turn")


def _villain_activates(play: Play, frame: Frame) -> None:
    if frame["player"] in play.pieces:
        activation.activate(play, "villain", frame["player"])


def _minions_activate(play: Play, frame: Frame) -> None:
    role, done = frame["player"], frame.setdefault("done", [])
    minion = next((card for card in play.engaged(role) if card not in done), "")
    if minion and len(done) < _MOST_IN_A_STEP:
        done.append(minion)
        activation.activate(play, minion, role)
        play.repeat()


procedure("turn", _begin_turn, _take_turn, _end_turn)
procedure("enemies", _villain_activates, _minions_activate)
