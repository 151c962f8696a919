"""What a viewer sees. Secrets are added for the roles that may know them, and never removed."""

from msgspec import to_builtins
from msgspec.structs import asdict

from quietus_core.campaign.config import Config
from quietus_core.campaign.map.hexmap import HexMap
from quietus_core.campaign.phases import income, pairing, scenarios
from quietus_core.campaign.phases.conquest import building_help
from quietus_core.campaign.phases.muster import role_name, trait_help
from quietus_core.campaign.phases.reports import REPORTS
from quietus_core.campaign.phases.results import awaited_in
from quietus_core.campaign.phases.standings import standing, verdict
from quietus_core.campaign.rules import turn
from quietus_core.campaign.rules.hexes import difficulty, occupant, worth
from quietus_core.campaign.rules.prices import conqueror_ready, free_spaceports
from quietus_core.campaign.rules.site import EFFECTS
from quietus_core.campaign.rules.verbs import PHASES
from quietus_core.campaign.state import Battle, State
from quietus_core.campaign.terms import (
    BUILDINGS,
    IMPERIUM,
    OWNERS,
    REFEREE,
    RESULTS,
    SCENARIOS,
    SIDES,
    STEWARD,
    TERRAINS,
    TRAITS,
    WAIVERS,
)
from quietus_core.campaign.views.choice_keys import choice_keys
from quietus_core.game import Role, View

_BUILDING_SYMBOLS = {"manufactory": "m", "shield": "s", "bastion": "b"}


def board(state: State) -> View:
    """The map alone, which is also the lobby's preview."""
    hexmap, parts = state.config.map, state.config.parts
    stands = {team.character.at: side for side, team in state.teams.items()}
    inputs = state.owners, state.buildings, state.bridgehead, state.conquered, stands
    return {
        "map": parts.made("map", None, _map, hexmap),
        "hexes": parts.made("hexes", inputs, _hexes, state, stands),
        "legend": parts.made("legend", None, _legend, state),
    }


def view(state: State, roles: frozenset[Role]) -> View:
    seen = state.config.parts.made("view", state.saved_fields(), _public, state)
    invited = {
        key: seen["battles"][key] | {"invite": battle.invite}
        for key, battle in (state.battles.items() if roles else ())
        if battle.status == "open" and roles & {battle.players[IMPERIUM], STEWARD}
    }
    if invited:
        seen = seen | {"battles": seen["battles"] | invited}
    if REFEREE in roles:
        seen = seen | {"site": state.config.parts.made("site", state.site, _site, state)}
    return seen


def _public(state: State) -> View:
    awaited, parts = turn.awaited(state), state.config.parts
    fought = state.players, state.battles
    seen = board(state) | {
        "mode": state.config.battles,
        "turn": state.turn,
        "turns": state.config.turns,
        "phase": state.phase,
        "phase_label": PHASES[state.phase],
        "queue": list(state.queue),
        "awaited": awaited,
        "status": _waiting_for(state, _with_missions(state, awaited)) or verdict(state).reason,
        "teams": parts.shared("teams", {side: _team(state, side) for side in SIDES}),
        "players": parts.made("players", fought, _players, state),
        "pairings": [dict(zip(SIDES, pair, strict=True)) for pair in pairing.pairs(state)],
        "battles": parts.made("battles", fought, _battles, state),
        "history": parts.made("history", state.history, to_builtins, state.history),
        "choice_keys": choice_keys(state, awaited),
    }
    if state.config.battles == "played":
        seen["missions"] = mission_options(state.config)
    return seen


def mission_options(config: Config) -> dict[str, str]:
    return {"mission": config.missions.mission, "difficulty": config.missions.difficulty}


def _site(state: State) -> View:
    return {
        "table": [_effect(effect) for effect in state.site],
        "effects": [_effect(effect) for effect in EFFECTS],
    }


def _effect(effect: str) -> View:
    return {"effect": effect, "text": EFFECTS[effect]}


def _mission_task(battle: Battle) -> dict[Role, str]:
    """The steward is awaited, but what people wait for is the player."""
    task = f"play the mission of battle {battle.number}"
    return {battle.players[IMPERIUM]: task} if battle.status == "open" else {}


def _with_missions(state: State, awaited: dict[Role, str]) -> dict[Role, str]:
    if STEWARD not in awaited:
        return awaited
    told = {role: task for role, task in awaited.items() if role != STEWARD}
    for battle in state.fronts():
        told |= _mission_task(battle)
    if any(battle.status == "awaiting_steward" for battle in state.fronts()):
        told[STEWARD] = "open the missions"
    return told


def _waiting_for(state: State, awaited: dict[Role, str]) -> str:
    names: dict[str, list[str]] = {}
    for role, task in awaited.items():
        names.setdefault(task, []).append(role_name(state, role))
    parts = [f"{_listed(who)} to {task}" for task, who in names.items()]
    return f"Waiting for {'; '.join(parts)}." if parts else ""


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _legend(state: State) -> View:
    return {
        "owners": {owner: {"label": label} for owner, label in OWNERS.items()},
        "terrains": {
            name: {"label": terrain.label, "symbol": terrain.symbol, "special": terrain.special}
            for name, terrain in TERRAINS.items()
        },
        "buildings": {
            name: {
                "label": label,
                "symbol": _BUILDING_SYMBOLS[name],
                "price": state.config.buildings[name],
                "limit": state.config.building_limit,
                "help": building_help(state, name),
            }
            for name, label in BUILDINGS.items()
        },
        "traits": {
            name: {"label": label, "help": trait_help(state, name)}
            for name, label in TRAITS.items()
        },
        "scenarios": {name: {"label": label} for name, label in SCENARIOS.items()},
        "waivers": {name: {"label": label} for name, label in WAIVERS.items()},
        "results": {name: {"label": label} for name, label in REPORTS.items()},
    }


def _map(hexmap: HexMap) -> View:
    return {"name": hexmap.name, "columns": len(hexmap.rows[0]), "rows": len(hexmap.rows)}


def _hexes(state: State, stands: dict[str, str]) -> View:
    """`stands` has the side of the character on each hex that has one."""
    owners, buildings, made = state.owners, state.buildings, state.config.parts.made
    shields = {at: owners[at] for at, building in buildings.items() if building == "shield"}
    hexes = {}
    for at in state.config.map.places:
        own = owners[at], buildings.get(at), stands.get(at), at in state.conquered
        hexes[at] = made(at, (own, shields, state.bridgehead), _hex, state, at)
    return hexes


def _hex(state: State, at: str) -> View:
    column, row = state.config.map.places[at]
    seen = {
        "column": column,
        "row": row,
        "neighbours": list(state.config.map.neighbours[at]),
        "terrain": state.terrain(at),
        "owner": state.owners[at],
        "difficulty": difficulty(state, at)[0],
    }
    if at in state.buildings:
        seen["building"] = state.buildings[at]
    if at in state.buildings or state.is_special(at):
        values = {side: worth(state, at, side) for side in SIDES}
        if any(values.values()):
            seen["power"] = values
    if at in state.conquered:
        seen["conquered"] = True
    if side := occupant(state, at):
        seen["character"] = side
    return seen


def _team(state: State, side: str) -> View:
    team = state.teams[side]
    counted = bool(team.income) or state.phase == "over"
    items = team.income if counted else income.itemise(state, side)
    waivers = team.waivers if counted else income.waivers_due(state, side)
    character = {"trait": team.character.trait, "hex": team.character.at}
    return {
        "name": OWNERS[side],
        "commander": team.commander,
        **asdict(standing(state, side)),
        "character": {"status": team.character.status} | _present(character),
        "buildings": {building: state.built(side, building) for building in BUILDINGS},
        "income": {"counted": counted, "total": income.total(items), "items": to_builtins(items)},
        "points": team.points,
        "waivers": {waiver: waivers.count(waiver) for waiver in WAIVERS},
        "spaceports": free_spaceports(state, side),
        "conqueror_ready": conqueror_ready(state, side),
        "scenarios_left": scenarios.left(state, side),
        "next_turn": {"points": team.next_points, "waivers": list(team.next_waivers)},
    }


def _players(state: State) -> View:
    seen: View = {}
    for number, role in enumerate(state.roster()):
        player = state.players[role]
        seen[role] = {"name": state.name(role), "side": player.side, "order": number}
        seen[role] |= dict.fromkeys(("wins", "draws", "losses", "points"), 0)
        if player.army:
            seen[role] |= {"army": player.army, "army_label": state.config.army(player.army).label}
    for battle in state.battles.values():
        if battle.result not in ("", "unplayed"):
            for side, role in battle.players.items():
                column = {side: "wins", "": "draws"}.get(RESULTS[battle.result].winner, "losses")
                seen[role][column] += 1
                seen[role]["points"] += income.battle_points(state, battle, side)
    return state.config.parts.shared("records", seen)


def _battles(state: State) -> View:
    made, battles = state.config.parts.made, state.battles.items()
    return {key: made(key, (each, state.players), _battle, state, each) for key, each in battles}


def _battle(state: State, battle: Battle) -> View:
    awaited = dict(awaited_in(state, battle))
    seen = {
        "turn": battle.turn,
        "number": battle.number,
        "players": dict(battle.players),
        "scenario": battle.scenario,
        "scenario_label": SCENARIOS[battle.scenario],
        "scenario_help": scenarios.scenario_help(state, battle.scenario, battle.turn),
        "status": battle.status,
        "awaited": list(awaited),
        "text": _waiting_for(state, _mission_task(battle) or awaited) or "Announced.",
        "reports": dict(battle.reports),
    }
    if battle.result:
        seen["text"] = f"{RESULTS[battle.result].label}."
        seen["points"] = {side: income.battle_points(state, battle, side) for side in SIDES}
    return seen | _present(
        {
            "chosen_by": battle.chosen_by,
            "attacker": battle.attacker,
            "result": battle.result,
            "winner": battle.result and RESULTS[battle.result].winner,
            "source": battle.source,
            "dice": list(battle.dice),
            "watch": battle.watch,
            "mission": to_builtins(battle.mission),
        }
    )


def _present(fields: View) -> View:
    return {name: value for name, value in fields.items() if value}
