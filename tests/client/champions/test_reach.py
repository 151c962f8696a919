"""With the shipped cards, every choice has a lit spot that is drawn, and leads to its command."""

from copy import copy
from datetime import date
from random import Random

import pytest

from quietus_client.games.champions import captions, layout
from quietus_client.games.champions.decision import DONE, Decision
from quietus_core.champions.game import Champions
from quietus_core.dice import RandomDice

BOARDS = [(80, 18), (120, 29)]


def reachable(decision):
    """By command, the decision and the spot at which enter gives it."""
    found = {}
    for spot in decision.offers():
        further = copy(decision)
        if command := further.pick(spot):
            found[command] = decision, spot
        else:
            found |= reachable(further)
    return found


def play(seed, most):
    game, random = Champions(), Random(seed)
    heroes = game.prepare({}, date.min).preview["heroes"]
    villains = next(each for each in game.info.options if each.name == "villain").choices
    asked = {"heroes": ",".join(random.sample(sorted(heroes), 1 + seed % 4))}
    options = game.prepare(asked | {"villain": random.choice(villains)[0]}, date.min).options
    dice = RandomDice(random)
    state, _ = game.start(options, dice)
    table = {"players": {}, "covered": {}, "seats": {}}
    for step in range(most):
        if game.outcome(state):
            return
        role = game.waiting(state)[0]
        view = {"game": game.view(state, frozenset([role])), "table": table}
        choices = game.choices(state, role)
        decision, choice = Decision(view["game"], role, choices), random.choice(choices)
        hinted = copy(decision)
        assert hinted.pick(hinted.propose(choice.command)) == choice.command
        if decision.selecting:
            decision.back()
            for card in choice.data["cards"]:
                decision.pick(card)
            assert decision.pick(DONE) == choice.command
            spot = next(iter(decision.ticked), DONE)
        else:
            found = reachable(decision)
            passes = {each.data["for_phase"] for each in choices if "for_phase" in each.data}
            assert set(found) == {each.command for each in choices} | passes
            decision, spot = found[choice.command]
        caption = [captions.consequence(view, decision, spot, {})]
        scene = layout.Scene(view, role, spot, decision, caption=caption)
        width, height = BOARDS[step % 2]
        rows = layout.arrange(scene, width, height)
        assert len(rows) == height
        assert max(row.cell_len for row in rows) <= width
        styles = (span.style for row in rows for span in row.spans)
        assert spot in {style.meta.get("spot") for style in styles if not isinstance(style, str)}
        state, _ = game.apply(state, role, choice.command, dice)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_choices_of_a_whole_game_can_be_reached(seed):
    play(seed, 150)
