"""Tactics: how one is aimed and used, and a summary of its steps for forecasts and bots."""

from collections.abc import Sequence

from msgspec import Struct

from quietus_core.assassins.board import cards
from quietus_core.assassins.board.notation import COMPASS, COMPASS_WORDS
from quietus_core.assassins.rules.assassin_phase.actions import (
    direction_named,
    facing_towards,
    no_argument,
    one_argument,
    renegade_named,
)
from quietus_core.assassins.rules.assassin_phase.activation import check_awake
from quietus_core.assassins.rules.card_steps.picking import Source, matching
from quietus_core.assassins.rules.card_steps.verbs import blow_of_step, run_steps
from quietus_core.assassins.rules.effects import GIFTS, effect_key, effects_of
from quietus_core.assassins.rules.play import Deed, Play, illegal
from quietus_core.assassins.state import DONE, Assassin, Figure, State

SLOTS = ("primaris", "omegon")


class Aim(Struct):
    """Whom the steps would pick as things stand: `targets` are all but the user, each once."""

    facing: int
    targets: Sequence[Figure] = ()
    picks: Sequence[tuple[cards.Step, list[Figure]]] = ()
    named: Figure | None = None


class Tactic:
    """A mission's tactic, ready for use."""

    def __init__(self, name: str, written: cards.Tactic) -> None:
        self.title, self.text, self.steps = written.title, written.text, written.steps
        self.argument, self.range = written.aim, written.range
        own = [step for step in self.steps if step.who == "self"]
        outward = [step for step in self.steps if step.who != "self" and step.do != "choose"]
        verbs = [step.do for step in outward]
        self.blow = next((blow_of_step(name, s) for s in outward if s.do == "attack"), None)
        """Its first attack on others."""
        self.stuns, self.kills, self.calms = "stun" in verbs, "kill" in verbs, "calm" in verbs
        self.heals = any(step.do == "heal" for step in self.steps)
        self.fatal = any(step.do == "kill" for step in own)
        self.extra_actions = sum(step.count for step in own if step.do == "actions")
        self.extra_steps = sum(step.count for step in own if step.do == "steps")
        given = effects_of({name: written})
        keys = [effect_key(name, n) for n, step in enumerate(self.steps) if step.who == "self"]
        lasting = {key: given[key] for key in keys if key in given and given[key].lasts}
        self.effects, self.grants = tuple(lasting.values()), next(iter(lasting), "")
        """What it puts in force on its user, and the name of the first."""
        stays = self.argument == "none"
        self.only_gives = stays and all(step.do in GIFTS for step in self.steps)
        """It does no more than give effects. One that is aimed also turns its user."""
        chooses = any(step.do == "choose" for step in self.steps)
        self.idle_alone = stays and not chooses and all(step.do in GIFTS for step in own)
        """With nobody else to pick, it does no more than that."""
        self.fixed_targets = not chooses
        """Its `Aim` names all whom it can touch, if it is also `plain`."""
        self.needs_sight = self.argument == "direction" and any(step.seen for step in outward)
        """It cannot be aimed where nobody stands."""
        self.plain = verbs in ([], ["attack"], ["stun"]) and not any(
            step.do in ("attack", "stun") for step in own
        )
        """All that it rolls is its `blow`, or one stun, for each target in turn."""

    def check_timing(self, user: Assassin) -> None:
        if user.activation == DONE and (self.extra_actions > 0 or self.extra_steps):
            raise illegal(f"That tactic must be used before {user.name}'s activation has ended.")

    def aim(self, state: State, user: Assassin, word: str) -> Aim:
        """Whom it would touch with that argument, or `Refused`."""
        self.check_timing(user)
        facing, named = user.facing, None
        if self.argument == "target":
            named = renegade_named(state, word)
            facing = facing_towards(state, user, named, self.range)
        elif self.argument == "direction":
            facing = direction_named(word)
        source, picks = Source("", user=user, facing=facing, target=named), []
        for step in self.steps:
            if step.who == "self":
                continue
            figures = matching(state, step, source)
            if step.seen and not figures and self.argument == "direction":
                raise illegal(_nobody_in_sight(user, step, facing))
            if step.do == "choose":
                source.target = figures[0] if figures else None
            else:
                picks.append((step, figures))
        targets = {figure.id: figure for _, figures in picks for figure in figures}
        return Aim(facing, list(targets.values()), picks, named)


def tactic_of(state: State, name: str) -> Tactic:
    fortress = state.fortress
    if (tactic := fortress.shown.get(("tactic", name))) is None:
        tactic = fortress.shown["tactic", name] = Tactic(name, fortress.tactics[name])
    return tactic


def usable_tactic(user: Assassin, slot: str) -> str:
    """The name of the tactic in that slot, or `Refused` if it cannot be used now."""
    check_awake(user)
    name: str = getattr(user.kind.profile, slot)
    if not name or not getattr(user, slot):
        raise illegal(f"{user.name} has no use of the {slot.title()} tactic left.")
    if user.tactic_used:
        raise illegal(f"{user.name} has already used a tactic this round.")
    return name


def plan_tactic(state: State, user: Assassin, slot: str, words: Sequence[str]) -> Deed:
    name = usable_tactic(user, slot)
    tactic, word = tactic_of(state, name), ""
    if tactic.argument == "none":
        no_argument(slot, words)
    else:
        word = one_argument(f"{slot} {'r1' if tactic.argument == 'target' else 'n'}", words)
    aim = tactic.aim(state, user, word)

    def use(play: Play) -> None:
        setattr(user, slot, getattr(user, slot) - 1)
        user.tactic_used, user.facing = True, aim.facing
        user.stats.tactics += 1
        named = {"target": aim.named.id} if aim.named else {}
        play.note("tactic", id=user.id, tactic=name, facing=COMPASS[aim.facing], **named)
        run_steps(play, tactic.steps, Source(name, False, user, aim.facing, aim.named))

    return use


def _nobody_in_sight(user: Assassin, step: cards.Step, facing: int) -> str:
    whom = "renegade" if step.who == "renegades" else "figure"
    fitting = " that it would affect" if step.kinds or step.status or step.without else ""
    near = f" within {step.within} squares" if step.within else ""
    return f"{user.name} sees no {whom}{fitting}{near} to the {COMPASS_WORDS[facing]}."
