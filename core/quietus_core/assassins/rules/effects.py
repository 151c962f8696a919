"""Effects: what an ability or a step gives a figure, until it is spent or a round starts."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from quietus_core.assassins.board.cards import Card, Step, Tactic

GIFTS = ("boost", "disguise", "steps", "actions")
"""The verbs that give an effect."""


class Effect(Struct, frozen=True):
    """A change to a figure's next attack of the kind `on`, a disguise, or steps or actions.

    The attack rolls at least `dice`, and then `extra_dice` more.
    """

    title: str = ""
    text: str = ""
    on: str = ""
    dice: int = 0
    extra_dice: int = 0
    bonus: int = 0
    wounds: int = 1
    range: int = 0
    rerolls_a_miss: bool = False
    disguise: bool = False
    steps: int = 0
    actions: int = 0

    @property
    def lasts(self) -> bool:
        return bool(self.on) or self.disguise


OF_ABILITIES = {
    "pariah": Effect(
        "Charged",
        "The first missed shot this round is rolled again.",
        on="shoot",
        rerolls_a_miss=True,
    )
}


def effect_key(source: str, place: int) -> str:
    """The name of the effect of a card's or tactic's step, counted from 0."""
    return f"{source}:{place + 1}" if place else source


def effects_of(sources: Mapping[str, Card | Tactic]) -> dict[str, Effect]:
    return dict(_of_steps(sources)) | OF_ABILITIES


def _of_steps(sources: Mapping[str, Card | Tactic]) -> Iterator[tuple[str, Effect]]:
    for name, source in sources.items():
        for place, step in enumerate(source.steps):
            if step.do in GIFTS:
                yield effect_key(name, place), _effect(source, step)


def _effect(source: Card | Tactic, step: Step) -> Effect:
    return Effect(
        title=step.title or source.title,
        text=step.text or source.text,
        on=step.on,
        dice=step.dice,
        extra_dice=step.extra_dice,
        bonus=step.modifier,
        wounds=step.wounds,
        range=step.range,
        rerolls_a_miss=step.reroll,
        disguise=step.do == "disguise",
        steps=step.count * (step.do == "steps"),
        actions=step.count * (step.do == "actions"),
    )
