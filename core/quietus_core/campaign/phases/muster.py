"""Set-up: the orbital drop, armies and traits, and the referee's changes to the teams."""

from msgspec.structs import replace

from quietus_core.campaign.phases.standings import record
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import (
    Plan,
    Verb,
    check_phase,
    illegal,
    not_yours,
    one_of,
    referee_in,
)
from quietus_core.campaign.state import Character, State
from quietus_core.campaign.terms import (
    ADJECTIVE,
    CHAOS,
    ENEMY,
    REFEREE,
    SIDES,
    TEAM,
    TRAITS,
)
from quietus_core.game import Role

BETWEEN_BATTLES = ("muster", "preparation", "pairing")


def drop(play: Play) -> None:
    state = play.state
    hexmap = state.config.map
    centre = play.pick(hexmap.drop_zones())
    around = (at for at in hexmap.neighbours[centre] if not state.is_special(at))
    taken = [centre, *(at for at in around if state.owners[at] != CHAOS)]
    state.bridgehead = centre
    state.owners |= dict.fromkeys(taken, CHAOS)
    record(state, 0)
    text = f"The orbital drop makes {centre} the Bridgehead. Chaos takes {', '.join(taken)}."
    play.tell("drop", text, hex=centre, hexes=taken)


def awaited(state: State) -> list[tuple[Role, str]]:
    teams = [state.teams[side] for side in SIDES]
    return [
        *((team.commander, "choose a trait") for team in teams if not team.character.trait),
        *((role, "choose an army") for role in state.roster() if not state.players[role].army),
    ]


def _commanded(state: State, role: Role) -> str:
    return next((side for side in SIDES if state.teams[side].commander == role), "")


def _may_choose_trait(state: State, role: Role) -> None:
    check_phase(state, "muster")
    if not (side := _commanded(state, role)):
        raise not_yours("Only a commander chooses a trait.")
    if state.teams[side].character.trait:
        raise not_yours("Your character's trait is already chosen.")


def _trait(state: State, role: Role, trait: str) -> Plan:
    side = _commanded(state, role)
    label = TRAITS[one_of(trait, TRAITS, "a trait")]

    def carry_out(play: Play) -> None:
        play.state.teams[side].character = Character(trait)
        what = "has no trait" if trait == "none" else f"is a {label}"
        play.tell("trait", f"The {ADJECTIVE[side]} character {what}.", side=side, trait=trait)

    return Plan(label, {"trait": trait, "help": trait_help(state, trait)}, carry_out)


def trait_help(state: State, trait: str) -> str:
    config = state.config
    return {
        "protector": f"A conquest of its hex fails on a roll of {config.rolls.protector}+.",
        "conqueror": f"Once a turn, an enemy hex next to it costs {config.prices.conqueror} less.",
        "sage": f"Adds {config.income.sage} CP to income while on a very difficult hex.",
        "none": "The character has no effect.",
    }[trait]


def _may_choose_army(state: State, role: Role) -> None:
    check_phase(state, *BETWEEN_BATTLES)
    if role != REFEREE and role not in state.players:
        raise not_yours("Only a player leads an army.")


def _armies(state: State, player: Role) -> list[str]:
    side = state.players[player].side
    moved = not player.startswith(side)
    return [a.name for a in state.config.armies if (a.renegade if moved else a.side == side)]


def _suggest_armies(state: State, role: Role) -> list[str]:
    if role != REFEREE:
        return _armies(state, role)
    absent = (player for player in state.roster() if not state.players[player].army)
    return [f"{army} {player}" for player in absent for army in _armies(state, player)]


def _army(state: State, role: Role, army: str, player: Role = "") -> Plan:
    if role == REFEREE:
        if not player:
            raise illegal("Name the player too: army ARMY PLAYER.")
        one_of(player, state.roster(), "a player")
    elif player not in ("", role):
        raise illegal("Only the referee chooses another player's army.")
    player = player or role
    name = state.name(player)
    label = state.config.army(one_of(army, _armies(state, player), f"an army for {name}")).label
    if state.players[player].army == army:
        raise illegal(f"{name} already leads the {label}.")

    def carry_out(play: Play) -> None:
        play.state.players[player] = replace(state.players[player], army=army)
        play.tell("army", f"{name} leads the {label}.", player=player, army=army)

    data = {"player": player, "army": army, "army_label": label}
    return Plan(f"{name} leads the {label}", data, carry_out)


def _transfer(state: State, role: Role, player: Role) -> Plan:
    moved = state.players[one_of(player, state.roster(), "a player")]
    name, side = state.name(player), ENEMY[moved.side]
    if not (moved.army and state.config.army(moved.army).renegade):
        armies = ", ".join(army.label for army in state.config.armies if army.renegade)
        raise illegal(f"Only a player of these armies can change sides: {armies}.")
    if len(state.roster(moved.side)) == 1:
        raise illegal(f"{name} is the last player of {TEAM[moved.side]}.")
    if _commanded(state, player):
        raise illegal(f"{name} commands {TEAM[moved.side]}. Appoint another commander first.")
    if player in state.pairings or player in state.pairings.values():
        raise illegal(f"{name} is paired for a battle. Unpair them first.")

    def carry_out(play: Play) -> None:
        play.state.players[player] = replace(moved, side=side)
        play.tell("transferred", f"{name} now fights for {TEAM[side]}.", player=player, side=side)

    return Plan(f"Move {name} to {TEAM[side]}", {"player": player, "side": side}, carry_out)


def _officers(state: State, role: Role) -> list[Role]:
    return [*SIDES, *state.roster()]


def _appoint(state: State, role: Role, officer: Role) -> Plan:
    one_of(officer, _officers(state, role), "a commander or a player")
    side = officer if officer in SIDES else state.players[officer].side
    name = role_name(state, officer)
    if state.teams[side].commander == officer:
        raise illegal(f"{name} already commands {TEAM[side]}.")

    def carry_out(play: Play) -> None:
        play.state.teams[side].commander = officer
        text = f"The referee gives the command of {TEAM[side]} to {name}."
        play.tell("appointed", text, side=side, role=officer)

    label = f"Give the command of {TEAM[side]} to {name}"
    return Plan(label, {"side": side, "role": officer}, carry_out)


def role_name(state: State, role: Role) -> str:
    """A role's name within a sentence."""
    if role in state.players:
        return state.name(role)
    return f"the {ADJECTIVE[role]} commander" if role in SIDES else f"the {role}"


VERBS = (
    Verb("trait TRAIT", _may_choose_trait, lambda state, role: TRAITS, _trait),
    Verb("army ARMY [PLAYER]", _may_choose_army, _suggest_armies, _army),
    Verb("transfer PLAYER", referee_in(*BETWEEN_BATTLES), _officers, _transfer),
    Verb("appoint ROLE", referee_in(), _officers, _appoint),
)
