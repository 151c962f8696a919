"""Checks that nobody learns a secret.

The method is to make a twin of a position that differs only in what a viewer should not know,
with `redeal` or by changing one die. Whatever the viewer is then shown must be the same.
"""

import json
import re
from itertools import chain, product
from random import Random

from quietus_core.game import Refused
from quietus_protocol.patch import diff
from tests.core.conformance.records import PUBLIC, stored
from tests.core.conformance.rules import assert_plain


class OneDieChanged:
    """The dice of a recorded step, but for draw number `changed`."""

    def __init__(self, draws, changed, random):
        self.faces, self.random = [face - 1 for _, face in draws][::-1], random
        self.faces[-1 - changed] += random.randrange(1, draws[changed][0])

    def roll(self, sides=6):
        return (self.faces.pop() if self.faces else self.random.randrange(sides)) % sides + 1


def other_dice(draws, count):
    """`count` sets of dice, each one die away from `draws`."""
    random, open_draws = Random(0), [n for n, (sides, _) in enumerate(draws) if sides > 1]
    random.shuffle(open_draws)
    return [OneDieChanged(draws, changed, random) for changed in (open_draws * count)[:count]]


def twin_starts(record):
    return [record.game.start(record.options, d) for d in other_dice(record.moments[0].draws, 60)]


def viewers(record):
    """A spectator, each private role, and one role that is not private."""
    others = [role for role in record.roles if role not in record.private]
    return [PUBLIC, *(frozenset({role}) for role in (*record.private, *others[:1]))]


def redeals(record, count):
    """Samples of a running game: a moment, a viewer, and a state redealt for that viewer."""
    if redeal := record.game.info.redeal:
        running = [moment for moment in record.sample(count) if record.game.waiting(moment.state)]
        for number, (moment, roles) in enumerate(product(running, viewers(record))):
            yield moment, roles, redeal(moment.state, roles, Random(number))


def screen(record, state, roles):
    """All that a table shows to these roles unasked, but for events."""
    prompts, outcome = record.prompts(state), record.game.outcome(state)
    hidden = {role for role, prompt in prompts.items() if prompt.private and role not in roles}
    return {
        "view": record.game.view(state, roles),
        "waiting": [role for role in record.game.waiting(state) if role not in hidden],
        "prompts": {role: prompt for role, prompt in prompts.items() if role not in hidden},
        "outcome": outcome and outcome.plain(),
    }


def told(events, roles):
    return [event for event in events if event.audience is None or event.audience & roles]


def said(events, roles):
    """What these roles hear, but for what the game has marked as told on purpose."""
    plain = [event.plain() for event in told(events, roles) if not event.reveals]
    return [{key: item for key, item in event.items() if key != "dice"} for event in plain]


def attempt(method, *arguments):
    try:
        return method(*arguments)
    except Refused as refusal:
        return refusal.why


def questions(record):
    """Those that the game lists, and any that it answers among guesses from its own words."""
    game, middle = record.game, record.moments[len(record.moments) // 2]
    literals = [each for each in game.ask.__code__.co_consts if isinstance(each, str)]
    advice = str(attempt(game.ask, middle.state, PUBLIC, "?"))
    verbs = {moment.move[1].split()[0] for moment in record.moments[1:]}
    words = set(re.findall(r"[a-z]+", advice))
    for example in re.findall(r"`([a-z][^`\n]*)`", f"{game.info.rules()} {advice}"):
        words |= {example, example.split()[0]}
    words |= {*literals, *verbs, *json.loads(middle.shown), *json.loads(middle.saved)}
    for moment in record.sample(2):
        role, command = moment.move or record.moments[1].move
        tails = ["", role, command, f"{role} {command}", *record.private]
        for word, tail in product(sorted(words), tails):
            guess, roles = f"{word} {tail}".strip(), frozenset({role})
            if not isinstance(attempt(game.ask, moment.state, roles, guess), str):
                yield guess


def check_a_role_that_is_not_private_sees_what_a_spectator_sees(record):
    roles = frozenset(record.roles) - set(record.private)
    for moment in record.sample(10):
        assert record.game.view(moment.state, roles) == json.loads(moment.shown)


def check_a_view_tells_no_secret(record):
    for moment, roles, dealt in redeals(record, 25):
        assert screen(record, dealt, roles) == screen(record, moment.state, roles), roles


def check_choices_and_refusals_tell_no_secret(record):
    game, random = record.game, Random(0)
    given = [moment.move[1] for moment in record.moments[1:]]
    for moment, roles, dealt in redeals(record, 25):
        for role in roles:
            assert game.choices(dealt, role) == game.choices(moment.state, role), role
            for command in random.choices(given, k=3):
                true, twin = (
                    attempt(game.apply, state, role, command, record.dice_after(moment))
                    for state in (moment.state, dealt)
                )
                if isinstance(true, str) or isinstance(twin, str):
                    assert twin == true, (role, command)


def check_an_answer_tells_no_secret(record):
    game, random, listed = record.game, Random(0), record.game.info.questions
    guessed = sorted(set(questions(record))) if game.info.redeal else []
    for moment, roles, dealt in redeals(record, 10):
        known = sorted({*listed(moment.state), *listed(dealt)}) if listed else []
        for pool in (known, guessed):
            for question in random.sample(pool, min(len(pool), 12)):
                true, twin = (
                    attempt(game.ask, it, roles, question) for it in (moment.state, dealt)
                )
                assert twin == true, (roles, question)
                assert_plain(true)


def check_an_event_tells_no_secret(record):
    game, random = record.game, Random(0)
    for before, after in record.steps(3) if game.info.redeal else ():
        for roles in viewers(record):
            # A command may name a hidden card, so it fits only some deals of the mover's hand.
            keeping, compared = [roles] * 8 + [roles | {after.move[0]}], 0
            while keeping and compared < 2:
                dealt = game.info.redeal(before.state, keeping.pop(), random)
                twin = attempt(game.apply, dealt, *after.move, record.dice_after(before))
                if isinstance(twin, str):
                    continue
                compared += 1
                if screen(record, twin[0], roles) == screen(record, after.state, roles):
                    assert said(twin[1], roles) == said(after.events, roles), (roles, after.move)


def check_declining_a_private_prompt_does_not_tell_who_was_asked(record):
    """Each twin asks roles of its own, so no one command fits both, as the check above needs."""
    game, random = record.game, Random(0)

    def hidden(state, roles):
        asked = record.prompts(state).items()
        return [(role, each) for role, each in asked if each.private and role not in roles]

    def declined(state, roles, dice):
        heard = set()
        for role, prompt in hidden(state, roles):
            if (role, prompt) in hidden(state, roles):
                state, events = game.apply(state, role, prompt.default, dice)
                heard |= {json.dumps(event, sort_keys=True) for event in said(events, roles)}
        return screen(record, state, roles), heard

    moments = [moment for moment in record.moments if hidden(moment.state, PUBLIC)]
    sample = random.sample(moments, min(len(moments), 6)) if game.info.redeal else ()
    for moment, roles in product(sample, viewers(record)):
        seen, heard = declined(moment.state, roles, record.dice_after(moment))
        for _ in range(4):
            dealt = game.info.redeal(moment.state, roles, random)
            twin_seen, twin_heard = declined(dealt, roles, record.dice_after(moment))
            assert twin_seen != seen or twin_heard == heard, roles


def check_an_event_of_the_set_up_tells_no_secret(record):
    def heard(events, roles):
        # Before there was `reveals`, a game could only call such an event irreversible.
        bare = [each for each in told(events, roles) if not (each.reveals or "dice" in each.data)]
        return [each.plain() for each in bare if record.game.info.redeal or not each.irreversible]

    first = record.moments[0]
    for (state, events), roles in product(record.private and twin_starts(record), viewers(record)):
        if screen(record, state, roles) == screen(record, first.state, roles):
            assert heard(events, roles) == heard(first.events, roles), roles


def check_what_is_dealt_to_a_private_role_stays_private(record):
    """Of the dice that change what only a role is shown, some must change nothing for others."""
    game, first = record.game, record.moments[0]

    def beyond(state, events, role, others):
        both = others | {role}
        extra = [event for event in told(events, both) if not told([event], others)]
        return diff(game.view(state, others), game.view(state, both)), extra

    def more_twins(others):
        """A changed pick from a bag moves later picks too, so a fitting twin may be rare."""
        if game.info.redeal:
            yield game.info.redeal(first.state, others, Random(0)), first.events
        yield from (game.start(record.options, dice) for dice in other_dice(first.draws, 2_000))

    twins = twin_starts(record) if record.private else []
    for role, others in product(record.private, viewers(record)):
        true, seen = beyond(first.state, first.events, role, others), game.view(first.state, others)
        if any(beyond(*twin, role, others) != true for twin in twins):
            assert any(
                beyond(*twin, role, others) != true and game.view(twin[0], others) == seen
                for twin in chain(twins, more_twins(others))
            ), f"What {role} is dealt shows in the view of {set(others) or 'all'}."


def check_a_game_that_deals_to_private_roles_has_a_secret(record):
    game, everyone = record.game, frozenset(record.private)
    shown = sum(len(event.data.get("dice", ())) for each in record.moments for event in each.events)
    if not everyone or shown >= record.moments[-1].drawn:
        return
    if any(game.view(each.state, everyone) != json.loads(each.shown) for each in record.moments):
        return

    def twins():
        yield record.moments[0], twin_starts(record)
        for before, after in record.steps(5):
            dice = other_dice(after.draws, 10)
            yield after, [game.apply(before.state, *after.move, each) for each in dice]

    assert any(
        game.view(state, PUBLIC) == json.loads(true.shown)
        and told(events, everyone) != told(true.events, everyone)
        for true, others in twins()
        for state, events in others
    ), "The private roles never know more than a spectator."


def check_a_redeal_changes_each_secret(record):
    game, secret, changed = record.game, set(), set()
    for moment, roles, dealt in redeals(record, 25):
        for role in set(record.private) - roles:
            if (true := game.view(moment.state, roles | {role})) != game.view(moment.state, roles):
                secret.add(role)
                if game.view(dealt, roles | {role}) != true:
                    changed.add(role)
    assert changed == secret, f"`redeal` never changes what only {secret - changed} can see."


def check_a_redeal_depends_on_no_secret(record):
    game, first = record.game, record.moments[0]

    def redealt(state, roles):
        return game.dump(game.info.redeal(state, roles, Random(0)))

    for moment, roles, dealt in redeals(record, 12):
        assert redealt(dealt, roles) == redealt(moment.state, roles), roles
        assert json.dumps(game.dump(moment.state)) == moment.saved
    # A secret that every redeal keeps would pass the above, so these twins are made by dice.
    twins = twin_starts(record)[:20] if game.info.redeal else []
    for (state, events), roles in product(twins, viewers(record)):
        true = screen(record, first.state, roles), told(first.events, roles)
        if (screen(record, state, roles), told(events, roles)) == true:
            assert redealt(state, roles) == redealt(first.state, roles), roles


def check_a_redealt_game_can_be_stored_and_played_on(record):
    game, random = record.game, Random(0)
    for moment, _, dealt in redeals(record, 6):
        assert_plain(saved := game.dump(dealt))
        state, dice = (
            game.load(record.options, stored(saved), game.info.version),
            record.dice_after(moment),
        )
        assert game.waiting(state)
        for _ in range(3):
            for role in game.waiting(state)[:1]:
                command = random.choice(game.choices(state, role)).command
                state, _ = game.apply(state, role, command, dice)
