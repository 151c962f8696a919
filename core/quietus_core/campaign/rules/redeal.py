"""The campaign's secrets, made up afresh: the Site's table, and the invites to missions."""

from random import Random

from msgspec.structs import replace

from quietus_core.campaign.rules.site import EFFECTS
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import IMPERIUM, REFEREE, STEWARD
from quietus_core.game import Role


def redeal(state: State, roles: frozenset[Role], random: Random) -> State:
    dealt = state.copy()
    if REFEREE not in roles:
        dealt.site = random.choices(list(EFFECTS), k=len(state.site))
    # The options hold the table as the campaign began, which no view shows.
    dealt.config = replace(state.config, site=dealt.site)
    for key in sorted(state.battles):
        battle = state.battles[key]
        if battle.status != "open":
            dealt.battles[key] = replace(battle, invite="")
        elif not roles & {battle.players[IMPERIUM], STEWARD}:
            dealt.battles[key] = replace(battle, invite=f"{random.getrandbits(64):x}")
    return dealt
