"""Tells screens when a role that is not awaited has no choices, or the same ones as before."""

from collections.abc import Container
from hashlib import blake2b

from msgspec import msgpack

from quietus_core.campaign.phases.muster import BETWEEN_BATTLES
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import REFEREE, SIDES, STEWARD
from quietus_core.game import Role


def choice_keys(state: State, awaited: Container[Role]) -> dict[Role, str]:
    """Equal keys of a role mean equal choices, and an empty key means none."""
    steward = [STEWARD] if state.config.battles == "played" else []
    keys = dict.fromkeys([REFEREE, *steward, *SIDES, *state.roster()], "")
    fronts = state.fronts() if state.phase == "battles" else []
    if state.phase in BETWEEN_BATTLES:
        keys |= {role: f"{player.side} {player.army}" for role, player in state.players.items()}
    for battle in fronts if state.config.battles == "reported" else ():
        if not battle.result:
            key = " ".join([battle.key, battle.status, *(battle.reports.get(s, "") for s in SIDES)])
            keys |= dict.fromkeys(battle.players.values(), key)
    if state.phase != "over" and REFEREE not in awaited:
        commanders = [state.teams[side].commander for side in SIDES]
        results = [(battle.key, battle.result, battle.source) for battle in fronts]
        facts = state.phase in BETWEEN_BATTLES, state.players, commanders, results
        keys[REFEREE] = blake2b(msgpack.encode(facts, order="sorted"), digest_size=8).hexdigest()
    return {role: key for role, key in keys.items() if role not in awaited}
