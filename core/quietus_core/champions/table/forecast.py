"""What the enemy may do next, found by playing it out over deals of the unseen encounter cards.

The deals are the rotations of one shuffle, so every unseen card is equally often in every place:
the odds of an attack with one boost card are exact, and others are estimates.
"""

from random import Random

from quietus_core.champions import model
from quietus_core.champions.rules import commands, figures, machine
from quietus_core.champions.rules.play import Play, listed
from quietus_core.champions.rules.state import ENCOUNTER, State
from quietus_core.champions.table import choices
from quietus_core.champions.table.redeal import hidden_slots, redeal
from quietus_core.dice import RandomDice
from quietus_core.game import Role, View

_LEAST_DEALS = 30
_MOST_COMMANDS = 200


def forecast(state: State, roles: frozenset[Role]) -> View:
    """For each answer to a call to defend, that attack; otherwise the rest of the round."""
    dealt, question = redeal(state, roles, Random(0)), state.position.question
    if question and question.kind == "defend":
        attack = dealt.position.stack[-1]["n"]
        offered = choices.choices(model.reading(dealt), question.roles[0])
        answers = {each.command: _outlook(dealt, roles, each.command, attack) for each in offered}
        return {"of": "attack", "answers": answers}
    return {"of": "round", **_outlook(dealt, roles, "", 0)}


def _outlook(state: State, roles: frozenset[Role], answer: str, attack: int) -> View:
    before = model.reading(state)
    cards = [pile[at] for pile, at in hidden_slots(before, ENCOUNTER, roles)]
    random, deals = Random(0), list[list[str]]()
    while len(deals) < (1 if attack else _LEAST_DEALS):
        random.shuffle(cards)
        deals += [cards[at:] + cards[:at] for at in range(len(cards) or 1)]
    # The mildest and the harshest boosts widen the range, and do not count towards the odds.
    mildest = sorted(cards, key=lambda card: (figures.printed(before, card, "boost"), card))
    ends = [
        _played(state, roles, deal, answer, attack) for deal in (*deals, mildest, mildest[::-1])
    ]

    def grown(what: str) -> list[int]:
        return [end.position.tally.get(what, 0) - state.position.tally.get(what, 0) for end in ends]

    def span(what: str) -> list[int]:
        return [min(grown(what)), max(grown(what))]

    def chance(happened: list[bool]) -> float:
        return round(sum(happened[: len(deals)]) / len(deals), 3)

    players = before.order()
    outlook: View = {
        "damage": {role: span(f"taken {role}") for role in players},
        "defeat": {role: chance([role not in end.pieces for end in ends]) for role in players},
        "threat": span("threat main"),
        "completed": chance([count > 0 for count in grown("completed")]),
        "lost": chance([end.position.ending[:1] == ["lost"] for end in ends]),
        "deals": len(deals),
    }
    ally = answer.removeprefix("defend ")
    if ally in before.pieces and ally not in players:
        outlook["defeat"][ally] = chance([ally not in end.pieces for end in ends])
    return outlook | {"text": _worded(before, outlook)}


def _played(
    state: State, roles: frozenset[Role], deal: list[str], answer: str, attack: int
) -> Play:
    """Play on with everyone giving the default answer: nobody defends or reacts."""
    play = model.fork(state, RandomDice(Random(0)))
    position = play.position
    for (pile, at), card in zip(hidden_slots(play, ENCOUNTER, roles), deal, strict=True):
        pile[at] = card
    for player in position.players.values():
        player.passing = True
    depth = len(position.stack) - 1 if attack else 0
    for _ in range(_MOST_COMMANDS):
        if not position.question or position.round > state.position.round:
            break
        role = position.question.roles[0]
        commands.carry_out(play, role, answer or choices.default(play, role))
        machine.run(play, depth)
        answer = ""
    return play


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
    return f"{expected} The chance is {listed(risks)}." if risks else expected
