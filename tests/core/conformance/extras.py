"""Checks of the optional parts of the interface. Each passes a game that lacks its part."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from random import Random

from quietus_core.dice import SeededDice
from quietus_core.game import Refused
from quietus_protocol.patch import diff, merge
from tests.core.conformance.records import PUBLIC, TODAY, by_player_count


def check_a_choice_is_one_of_its_own_variations(record):
    game, random = record.game, Random(0)
    for moment, _ in record.steps(2):
        for role in game.waiting(moment.state):
            for choice in game.choices(moment.state, role):
                if (vary := choice.vary) is None:
                    continue
                words = [word for word, _ in vary.among]
                assert all(word and label for word, label in vary.among), choice
                assert Counter(vary.chosen) <= Counter(words), choice
                assert 0 <= vary.least <= len(vary.chosen) <= vary.most, choice
                assert choice.command == " ".join([vary.stem, *vary.chosen]), choice
                picked = random.sample(
                    words, random.randint(vary.least, min(vary.most, len(words)))
                )
                with suppress(Refused):
                    varied = " ".join([vary.stem, *picked])
                    game.apply(moment.state, role, varied, record.dice_after(moment))


def check_a_prompt_is_for_an_awaited_role_and_its_default_is_accepted(record):
    for moment in record.moments:
        for role, prompt in record.prompts(moment.state).items():
            assert role in record.game.waiting(moment.state), prompt
            assert prompt.id and prompt.text, prompt
            if prompt.private:
                assert prompt.default and role in record.private, prompt
            if prompt.default:
                record.game.apply(moment.state, role, prompt.default, record.dice_after(moment))


def check_private_views_add_up(record):
    """A replay lays each role's overlay over the public view, so secrets go in maps by role."""
    game = record.game
    if not (game.info.redeal or game.info.opens_at_end or game.info.prompts or game.info.narrow):
        return
    for moment in record.sample(15):
        public = game.view(moment.state, PUBLIC)
        overlays = [diff(public, game.view(moment.state, frozenset({r}))) for r in record.private]
        whole = game.view(moment.state, frozenset(record.private))
        assert reduce(merge, overlays, public) == whole
        assert reduce(merge, reversed(overlays), public) == whole


def check_optional_roles_drop_out(record):
    game, options = record.game, record.setup.options
    roles = game.roles(options)
    required = [name for name, role in roles.items() if not role.optional]
    if not (optional := [name for name in roles if name not in required]):
        return
    assert game.info.narrow, "A game with optional roles needs `narrow`."
    counts = range(0 if required else 1, len(optional) + 1)
    # People take any seats, and not only the first.
    for taken in [some for n in counts for some in (optional[:n], optional[::-1][:n])]:
        playing = [name for name in roles if name in required or name in taken]
        try:
            narrowed = game.info.narrow(options, playing)
        except Refused as refusal:
            assert refusal.why
            continue
        assert list(game.roles(narrowed)) == playing
        state, _ = game.start(narrowed, SeededDice(record.seed))
        assert set() < set(game.waiting(state)) <= set(playing)
        assert all(game.choices(state, role) for role in game.waiting(state))
    assert by_player_count(game, options)


def check_the_forms_defaults_are_accepted(record):
    def defaults(form):
        given = {option.name: option.default for option in form if option.default != ""}
        return {name: list(it) if type(it) is tuple else it for name, it in given.items()}

    game = record.game
    asked = defaults(game.info.options)
    roles = game.roles(game.prepare(asked, TODAY).options)
    if seats := {name: defaults(role.options) for name, role in roles.items() if role.options}:
        assert game.prepare(asked | {"seats": seats}, TODAY).seats.keys() <= roles.keys()


def check_a_headline_follows_the_game(record):
    game, shown = record.game, record.setup.shown
    if headline := game.info.headline:
        assert headline(shown, {}).round == 0
        rounds = [headline(shown, game.view(each.state, PUBLIC)).round for each in record.sample(8)]
        assert all(type(each) is int and each >= 0 for each in rounds)


def check_a_game_without_secrets_has_no_private_role(record):
    assert not (record.game.info.no_secrets and record.private)


def check_every_view_can_be_drawn(record):
    game, info = record.game, record.game.info
    assert info.static is None or info.static.is_dir()
    if info.draw:
        viewers = (PUBLIC, frozenset(record.private))
        views = [game.view(each.state, roles) for each in record.sample(8) for roles in viewers]
        assert all(info.draw(view) for view in (record.setup.preview, *views) if view)
