"""How good a position is for the players, with the next villain phase allowed for."""

from math import exp
from typing import NamedTuple

from quietus_core.champions.bots import worth
from quietus_core.champions.cards.face import PLAYER_TYPES, Face
from quietus_core.champions.rules import figures, phases
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Piece
from quietus_core.game import Role

_WON = 1000.0
_LOST = 200.0
"""How much worse a loss is than leaving the villain as it stands."""

_HEALTH = 0.55
_THREAT = 0.9
_DEFEAT = 45.0
_COMPLETION = 60.0
_STAGE = 7.0
_NEXT_VILLAIN = 2.0
"""For each player and each round played: a later stage's harm must be faced in any case, so the
reward for bringing it on grows until it outweighs that harm."""
_PATIENCE = 10
"""The rounds after which damage to the villain counts for more and more, so that games end."""
_ENCOUNTER_CARD = 4.0
_UNREAD = -20.0
"""For a player card in play that needs a hand, so that no other card is used to bring it in."""
_BOOST = 1.4
_ICONS = {"acceleration": 1.2, "hazard": 3.0, "crisis": 1.5, "amplify": 0.8}
_ENEMY_STATUS = {"stunned": 1.2, "confused": 1.6, "tough": -2.0}
_FRIEND_STATUS = {"stunned": -2.0, "confused": -1.5, "tough": 2.5}


class Score(NamedTuple):
    """`means` are the cards in hand and the ready characters, which a turn is there to spend."""

    board: float
    means: float = 0

    @property
    def total(self) -> float:
        return self.board + self.means


class _Form(NamedTuple):
    """What meeting the villain phase in a form is worth to a player, and the threat it adds."""

    own: float
    threat: float


def _chance(margin: float, spread: float) -> float:
    """That a margin of safety is overrun."""
    return 1 / (1 + exp(max(min(margin / spread, 30), -30)))


def villain_health(play: Play) -> int:
    """Over all the stages that are left."""
    later = (_printed(play, play.content.faces[code], "health") for code in play.position.stages)
    return figures.remaining(play, "villain") + sum(later)


def _printed(play: Play, face: Face, key: str) -> int:
    return face.numbers.get(key, 0) * (len(play.content.roles) if key in face.scaled else 1)


class Judge:
    """Scores the positions that may follow from one, over the `rounds` likely to be left in it."""

    def __init__(self, play: Play) -> None:
        health = villain_health(play) if "villain" in play.pieces else 0
        self.rounds = min(max(health / (5.5 * len(play.order())), 0.7), 5.0)
        self._haste = 1 + 0.2 * max(play.position.round - _PATIENCE, 0)
        self._stage = _NEXT_VILLAIN * play.position.round * len(play.order())
        self._lost = -_LOST - self._haste * health - self._stage * len(play.position.stages)
        self._lost -= 1.5 * _DEFEAT * (len(play.content.roles) - 1)
        self._yields: dict[str, worth.Yield] = {}
        self._promises: dict[str, float] = {}

    def promise(self, face: Face) -> float:
        if face.code not in self._promises:
            self._promises[face.code] = worth.promise(face, self.rounds)
        return self._promises[face.code]

    def in_hand(self, face: Face) -> float:
        return worth.RESOURCE * (0.2 + 0.8 * len(face.resources)) + 0.06 * self.promise(face)

    def readiness(self, play: Play, card: str) -> float:
        if play.pieces[card].exhausted:
            return 0
        if play.face(card).type == "alter_ego":
            return 1.5
        power = max(figures.value(play, card, "attack"), figures.value(play, card, "thwart"))
        if card in play.position.players:
            return power * (1 if play.position.phase == "villain" else 0.8)
        return 0.3 * power

    def score(self, play: Play, settled: Role = "") -> Score:
        """Players who can still change form are taken to pick the better, except `settled`."""
        position = play.position
        if position.ending:
            return Score(_WON if position.ending[0] == "won" else self._lost)
        if "villain" not in play.pieces or "main" not in play.pieces:
            return Score(0)
        roles = play.order()
        board = -1.5 * _DEFEAT * (len(play.content.roles) - len(roles))
        board -= self._haste * villain_health(play)
        board -= _THREAT * self.rounds * position.acceleration
        board -= self._stage * len(position.stages)
        means, minions, allies = 0.0, [], []
        for card, piece in play.pieces.items():
            face = play.face(card)
            if face.type in PLAYER_TYPES:
                board += self._friend(play, card, piece, face)
            else:
                board -= self._foe(play, card, piece, face)
            if face.type == "minion":
                minions.append(card)
            elif face.type == "ally":
                allies.append(card)
                means += self.readiness(play, card)
        for role in roles:
            board -= _ENCOUNTER_CARD * len(play.pile(role, "facedown"))
            means += self.readiness(play, role) + figures.value(play, role, "discount")
            means += sum(self.in_hand(play.face(card)) for card in play.pile(role, "hand"))
        return Score(board + self._outlook(play, roles, minions, allies, settled), means)

    def _friend(self, play: Play, card: str, piece: Piece, face: Face) -> float:
        total = sum(_FRIEND_STATUS[status] for status in piece.status)
        if card in play.position.players:
            return total + 0.6 * piece.counters
        if face.unread:
            return _UNREAD
        if face.code not in self._yields:
            self._yields[face.code] = worth.yield_of(face)
        each_round, once, each_counter = self._yields[face.code]
        total += each_counter * piece.counters
        if face.type == "ally":
            health = figures.remaining(play, card)
            power = max(figures.value(play, card, "attack"), figures.value(play, card, "thwart"))
            return total + worth.ally_worth(face, power, health) + 0.7 * each_round + 0.5 * once
        if face.type == "player_side_scheme":
            return total + once + each_round * self.rounds - 0.5 * piece.threat
        return total + once + each_round * self.rounds + 0.5 * len(piece.under)

    def _foe(self, play: Play, card: str, piece: Piece, face: Face) -> float:
        total = -sum(_ENEMY_STATUS[status] for status in piece.status)
        if card in ("villain", "main"):
            return total
        numbers, rounds = face.numbers, min(self.rounds, 3)
        lasting = sum(each.forced and bool(each.trigger) for each in face.abilities)
        harm = 0.7 * (lasting + len(face.grants))
        harm += sum(weight * numbers.get(icon, 0) for icon, weight in _ICONS.items())
        if face.type == "minion":
            left = figures.remaining(play, card)
            harm += 0.5 * numbers.get("attack", 1) + 0.25 * numbers.get("scheme", 1)
            harm += 0.7 * (numbers.get("guard", 0) + numbers.get("patrol", 0))
            share = left / max(left + piece.damage, 1)
            return total / 3 + 0.65 * left + harm * rounds * (0.45 + 0.55 * share)
        if face.type == "side_scheme":
            start = max(_printed(play, face, "base_threat"), 1)
            return 0.45 * piece.threat + 0.5 + harm * rounds * (0.3 + 0.7 * piece.threat / start)
        return (harm + 0.4) * rounds

    def _outlook(
        self, play: Play, roles: list[Role], minions: list[str], allies: list[str], settled: Role
    ) -> float:
        """Hit points and room on the main scheme, as the next villain phase may leave them."""
        position = play.position
        between = position.phase != "player"
        to_play = [frame["player"] for frame in position.stack if frame["do"] == "turn"]
        threat = play.pieces["main"].threat
        coming = phases.escalation(play) + 0.6 * len(roles)
        coming -= 1.5 * sum(between or (r in to_play and r != position.turn) for r in roles)
        total, forms = 0.0, []
        for role in roles:
            engaged = [card for card in minions if play.pieces[card].player == role]
            guards = sum(play.pieces[card].player == role for card in allies)
            hero, alter_ego = _forms(play, role, engaged, guards, first=role == roles[0])
            free = role in to_play and role != settled and not position.players[role].flipped
            if between or free:
                forms.append((hero, alter_ego))
            else:
                forms.append((hero if play.is_hero(role) else alter_ego,) * 2)
            if between:
                total -= _DEFEAT * _chance(figures.remaining(play, role) - len(engaged), 1.0)
        limit = figures.value(play, "main", "threat")
        last = not position.schemes or figures.value(play, "main", "final_stage")
        stake, spread = _COMPLETION if last else _STAGE, 0.9 + 0.3 * len(roles)

        def room(added: float) -> float:
            margin = limit - threat - added
            return _THREAT * (margin if last else max(margin, 0)) - stake * _chance(margin, spread)

        coming += sum(usual.threat for usual, _ in forms)
        for usual, other in forms:
            more = other.threat - usual.threat
            if other is not usual and other.own + room(coming + more) > usual.own + room(coming):
                total, coming = total + other.own, coming + more
            else:
                total += usual.own
        for sides in position.schemes:
            total += _STAGE + _THREAT * _printed(play, play.content.faces[sides[-1]], "threat")
        return total + room(coming) - 0.1 * threat


def _forms(
    play: Play, role: Role, engaged: list[str], guards: int, first: bool
) -> tuple[_Form, _Form]:
    """As a hero, and as an alter-ego. Only the `first` player gains by the villain's statuses."""
    blows, threat = [], 0.0
    for enemy in ("villain", *engaged):
        boost = _BOOST if enemy == "villain" else 0
        status = play.pieces[enemy].status if first or enemy != "villain" else []
        if "stunned" not in status:
            blows.append(figures.value(play, enemy, "attack") + boost)
        if "confused" not in status:
            threat += figures.value(play, enemy, "scheme") + boost
    up, down = play.face(role), play.content.faces[play.face(role).back]
    hero, alter_ego = (up, down) if up.type == "hero" else (down, up)
    health, piece = figures.remaining(play, role), play.pieces[role]
    blocked = min(guards, 1) + ("tough" in piece.status)
    unblocked = sum(sorted(blows, reverse=True)[blocked:])
    worst = max(unblocked - hero.numbers.get("defense", 0), 0) + 1
    as_hero = _HEALTH * (health - sum(blows)) - _DEFEAT * _chance(health - worst, 1.5)
    healed = min(alter_ego.numbers.get("recover", 0), piece.damage)
    cards = alter_ego.numbers.get("hand_size", 0) - hero.numbers.get("hand_size", 0)
    resting = _HEALTH * health + max(_HEALTH * healed - 1.8, 0) + 0.8 * cards - 1
    resting -= _DEFEAT * (_chance(health, 0.7) + 0.5 * _chance(health + healed - worst, 1.5))
    return _Form(as_hero, 0), _Form(resting, threat)
