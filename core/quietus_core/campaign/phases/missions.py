"""Battles played as missions. The steward gives the facts, and the rules derive the result.

Each command moves a battle on from one status, so a repeat is refused.
"""

import re

from quietus_core.campaign.phases.results import settle
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import (
    Plan,
    Verb,
    every_battle,
    find_battle,
    illegal,
    one_of,
    only,
)
from quietus_core.campaign.state import Battle, Mission, State, battle_number
from quietus_core.campaign.terms import IMPERIUM, STEWARD
from quietus_core.game import Role

_LINK = re.compile(r"(?i:https?)://[\w.:\[\]-]+([/?#][\w.~:/?#@!$&()*+,;=%-]*)?|[\w-]+", re.ASCII)
_ENDINGS = {
    "won": "the mission was won",
    "ritual": "the ritual was completed",
    "deaths": "every assassin fell",
}
_DEAD = ("0", "1", "2", "3", "4")
_DRASK = ("wounded", "unhurt")


def result_of(state: State, mission: Mission) -> str:
    if mission.ending == "won":
        costly = mission.dead >= state.config.missions.costly_deaths
        return "imperium-tiebreak" if costly else "imperium-mission"
    if mission.drask_wounded:
        return "draw"
    return "chaos-tiebreak" if mission.ending == "ritual" else "chaos-mission"


def _battle(state: State, key: str, *statuses: str) -> Battle:
    battle = find_battle(state, key)
    if battle.status not in statuses:
        stage = {
            "awaiting_steward": "has no mission yet",
            "open": "already has a mission",
            "referred": "is with the referee",
            "done": "already has a result",
        }[battle.status]
        raise illegal(f"Battle {key} {stage}.")
    return battle


def _open(state: State, role: Role, key: str, invite: str, watch: str) -> Plan:
    battle = _battle(state, key.lower(), "awaiting_steward")
    for name, link in (("invite", invite), ("watch link", watch)):
        if not _LINK.fullmatch(link):
            raise illegal(f"The {name} must be an http or https link, or a bare code.")
    if invite.rpartition("#")[2] == watch.rpartition("#")[2]:
        raise illegal("The watch link is public, so it must differ from the invite.")
    player = battle.players[IMPERIUM]

    def carry_out(play: Play) -> None:
        play.amend(battle, status="open", invite=invite, watch=watch)
        text = f"The mission of battle {battle.number} is open."
        play.tell("mission_opened", text, irreversible=True, battle=battle.key, watch=watch)
        play.tell(
            "invited",
            f"{state.name(player)}, your mission awaits.",
            audience=frozenset({player, STEWARD}),
            irreversible=True,
            battle=battle.key,
            invite=invite,
        )

    return Plan(f"Open battle {battle.number}", {"battle": battle.key}, carry_out)


def _suggest_endings(state: State, role: Role) -> list[str]:
    """One ending for each way to a result."""
    endings = (
        "won 0 wounded",
        f"won {state.config.missions.costly_deaths} wounded",
        "ritual 0 wounded",
        "ritual 0 unhurt",
        "deaths 4 unhurt",
    )
    return [f"{key} {ending}" for key in every_battle(state, role) for ending in endings]


def _finish(state: State, role: Role, key: str, ending: str, dead: str, drask: str) -> Plan:
    battle = _battle(state, key, "open")
    mission = Mission(
        ending=one_of(ending, _ENDINGS, "an ending"),
        dead=int(one_of(dead, _DEAD, "a number of dead assassins")),
        drask_wounded=one_of(drask, _DRASK, "a state of Drask") == "wounded",
    )
    result = result_of(state, mission)
    facts = f"{_ENDINGS[ending]} (assassins dead: {dead}; Drask {drask})"

    def carry_out(play: Play) -> None:
        settle(play, play.amend(battle, mission=mission), result, "mission", f"as {facts}")

    return Plan(
        f"Battle {battle_number(key)}: {facts}", {"battle": key, "result": result}, carry_out
    )


def _refer(state: State, role: Role, key: str) -> Plan:
    battle = _battle(state, key, "awaiting_steward", "open")

    def carry_out(play: Play) -> None:
        play.amend(battle, status="referred")
        text = (
            f"The mission of battle {battle_number(key)} cannot be finished, "
            "so the referee will settle it."
        )
        play.tell("referred", text, irreversible=True, battle=key)

    return Plan(f"Leave battle {battle_number(key)} to the referee", {"battle": key}, carry_out)


_GATE = only(STEWARD, "battles")
VERBS = (
    Verb("open BATTLE INVITE WATCH", _GATE, lambda state, role: (), _open, keeps_case=True),
    Verb("finish BATTLE ENDING DEAD DRASK", _GATE, _suggest_endings, _finish),
    Verb("refer BATTLE", _GATE, every_battle, _refer),
)
