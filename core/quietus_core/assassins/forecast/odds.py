"""The odds of one attack or stun."""

from quietus_core.assassins.rules.combat import Blow
from quietus_core.assassins.state import STUNNED, Figure
from quietus_core.game import View


def chance_of(needs: int) -> float:
    """The chance that one die shows at least this."""
    return min(max(7 - needs, 0), 6) / 6


def chance_to_wound(blow: Blow, target: Figure) -> float:
    needs = target.kind.profile.resilience - blow.modifier_against(target)
    hit = 1 - (1 - chance_of(needs)) ** (blow.dice * (2 if blow.reroll else 1))
    if shrugs_on := target.kind.traits.shrugs_on:
        hit *= 1 - chance_of(shrugs_on)
    return hit


def odds_of(blow: Blow, target: Figure) -> View:
    profile, modifier = target.kind.profile, blow.modifier_against(target)
    hit = round(chance_to_wound(blow, target), 4)
    return {
        "dice": blow.dice,
        "modifier": modifier,
        "needs": max(profile.resilience - modifier, 1),
        "wounds": blow.wounds,
        "reroll": blow.reroll,
        "hit": hit,
        "kill": hit if target.wounds + blow.wounds >= profile.stamina else 0.0,
    }


def stun_chance(target: Figure) -> float:
    return 1.0 if target.status == STUNNED else round(chance_of(target.kind.traits.stunned_on), 4)
