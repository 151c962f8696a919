"""Sums up the ways in which an attack or a round can end, as ranges, chances and a sentence."""

from collections.abc import Iterable
from random import Random

from quietus_core.champions import model
from quietus_core.champions.rules.play import Play, listed
from quietus_core.champions.rules.state import ENCOUNTER, State
from quietus_core.champions.table import choices
from quietus_core.champions.table.forecast import attacks
from quietus_core.champions.table.forecast.rounds import End, Round
from quietus_core.champions.table.redeal import hidden_slots, redeal
from quietus_core.game import Role, View


def forecast(state: State, roles: frozenset[Role]) -> View:
    """For each answer to a call to defend, that attack; otherwise the rest of the round."""
    play = model.reading(redeal(state, roles, Random(0)))
    unseen = [pile[at] for pile, at in hidden_slots(play, ENCOUNTER, roles)]
    unread = any(play.face(card).unread for card in play.pieces)
    question = play.position.question
    if question and question.kind == "defend":
        picks, answers = attacks.boosts(play, unseen), {}
        unread |= any(play.face(card).unread for pick, _ in picks for card in pick)
        for choice in choices.choices(play, question.roles[0]):
            ends = list(attacks.ends(play, choice.command, picks))
            answers[choice.command] = _outlook(play, ends, unread, choice.data.get("card", ""))
        return {"of": "attack", "answers": answers}
    ends = (rest := Round(play, unseen)).ends()
    return {"of": "round", **_outlook(play, ends, unread or rest.rehearsal.unread)}


def _outlook(play: Play, ends: list[End], unread: bool, defender: str = "") -> View:
    def span(amounts: list[int]) -> list[int]:
        return [min(amounts), max(amounts)]

    def chance(those: Iterable[End]) -> float:
        return round(sum((end.chance for end in those), 0.0), 3)

    players = play.order()
    at_risk = dict.fromkeys(filter(None, [*players, defender]))
    outlook: View = {
        "damage": {role: span([end.damage[role] for end in ends]) for role in players},
        "defeat": {card: chance(end for end in ends if card in end.defeated) for card in at_risk},
        "threat": span([end.threat for end in ends]),
        "completed": chance(end for end in ends if end.completed),
        "lost": chance(end for end in ends if end.lost),
    }
    outlook |= {"unread": True} if unread else {}
    return outlook | {"text": _worded(play, outlook)}


def _worded(play: Play, outlook: View) -> str:
    def span(ends: list[int]) -> str:
        return str(ends[0]) if ends[0] == ends[1] else f"{ends[0]} to {ends[1]}"

    harm = [
        f"{span(ends)} damage to {play.name(role)}"
        for role, ends in outlook["damage"].items()
        if ends[1]
    ]
    harm += [f"{span(outlook['threat'])} threat on the main scheme"] * bool(outlook["threat"][1])
    risks = [
        f"{odds:.0%} that {play.name(card)} is defeated"
        for card, odds in outlook["defeat"].items()
        if odds
    ]
    risks += [f"{outlook['completed']:.0%} that the scheme is completed"] * bool(
        outlook["completed"]
    )
    expected = f"Expect {listed(harm)}." if harm else "Expect no harm to a hero, and no threat."
    chances = [f"The chance is {listed(risks)}."] if risks else []
    caveat = ["What is done by hand is not counted."] if "unread" in outlook else []
    return " ".join([expected, *chances, *caveat])
