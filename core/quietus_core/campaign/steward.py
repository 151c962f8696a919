"""What a steward does, whether the server or a program holds the role.

It keeps nothing: the campaign's view says which missions are wanted, and a mission's last view
says how it ended.
"""

import hashlib
import json

from quietus_core.campaign.terms import IMPERIUM
from quietus_core.game import Options, SideTable, View

MISSION_GAME = "assassins"
MISSION_TITLE = "Battle "
"""How the title of a mission's table starts."""

_ENDINGS = {"drask": "won", "ritual": "ritual", "wiped_out": "deaths"}


class StewardService:
    def tables(self, view: View) -> list[SideTable]:
        battles = sorted(view["battles"].items(), key=lambda entry: entry[1]["number"])
        return [
            SideTable(
                key=key,
                game=MISSION_GAME,
                title=MISSION_TITLE + key,
                role=battle["players"][IMPERIUM],
                options=_mission_options(view, key),
                invite=battle.get("invite", ""),
                label=f"the mission of battle {battle['number']}",
            )
            for key, battle in battles
            if battle["status"] in ("awaiting_steward", "open")
        ]

    def opened(self, key: str, invite: str, watch: str) -> str:
        return f"open {key} {invite} {watch}"

    def ended(self, key: str, view: View) -> str:
        """A mission with no ending goes to the referee."""
        outcome = view.get("outcome", {})
        if outcome.get("ending") not in _ENDINGS:
            return f"refer {key}"
        dead = len(view["table"]["roles"]) - len(outcome["survivors"])
        drask = view["game"]["figures"].get("drask")
        wounded = outcome["ending"] == "drask" or (drask and drask["wounds"])
        ending = _ENDINGS[outcome["ending"]]
        return f"finish {key} {ending} {dead} {'wounded' if wounded else 'unhurt'}"


def _mission_options(view: View, key: str) -> Options:
    options = dict(view.get("missions", {}))
    if options.get("mission") == "generated":
        # The map stands still during the battles, so asking twice names the same fortress.
        origin = json.dumps([key, view["hexes"], view["history"]], sort_keys=True)
        options["mission"] = f"generated:{hashlib.sha256(origin.encode()).hexdigest()[:8]}"
    return options
