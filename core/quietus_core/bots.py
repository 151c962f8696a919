"""What every game's bots have in common."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random

from quietus_core.game import Game, Move, Role, S, Turn, View


class RandomBot:
    """Plays any game by picking among its choices."""

    def choose(self, turn: Turn) -> Move:
        role = turn.random.choice(turn.roles)
        return Move(role, turn.random.choice(turn.choices(role)).command, "Picked at random.")


def turn_of(
    game: Game[S],
    state: S,
    held: Iterable[Role],
    random: Random,
    events: Sequence[View] = (),
    orders: Mapping[Role, str] | None = None,
) -> Turn:
    """What a bot that holds these roles is shown."""
    roles, info = tuple(held), game.info
    prompts = info.prompts(state) if info.prompts else {}
    return Turn(
        view=game.view(state, frozenset(roles)),
        roles=tuple(role for role in game.waiting(state) if role in roles),
        held=roles,
        choices=lambda role: game.choices(state, role) if role in roles else [],
        random=random,
        events=events,
        prompts={role: prompt for role, prompt in prompts.items() if role in roles},
        imagine=partial(info.redeal, state, frozenset(roles), random) if info.redeal else None,
        orders={role: order for role, order in (orders or {}).items() if role in roles},
    )
