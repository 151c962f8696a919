"""The referee pairs the players, and announces the turn's battles."""

from collections import Counter

from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import Plan, Verb, bare, illegal, one_of, referee_in
from quietus_core.campaign.state import Battle, State
from quietus_core.campaign.terms import CHAOS, IMPERIUM, REFEREE, SIDES
from quietus_core.game import Role

Pair = tuple[Role, Role]


def awaited(state: State) -> list[tuple[Role, str]]:
    if state.fronts():
        return []
    return [(REFEREE, "announce the battles" if state.pairings else "pair the players")]


def pairs(state: State) -> list[Pair]:
    """The pairings not yet announced, each with its Imperial player first."""
    return [(role, state.pairings[role]) for role in state.roster() if role in state.pairings]


def _unpaired(state: State, side: str) -> list[Role]:
    paired = {*state.pairings, *state.pairings.values()}
    return [role for role in state.roster(side) if role not in paired]


def _versus(state: State, pair: Pair) -> str:
    return " against ".join(map(state.name, pair))


def _pairing(state: State, new: list[Pair]) -> Plan:
    def carry_out(play: Play) -> None:
        for imperial, chaos in new:
            play.state.pairings[imperial] = chaos
            text = f"The referee pairs {_versus(state, (imperial, chaos))}."
            play.tell("paired", text, imperium=imperial, chaos=chaos)

    return Plan(f"Pair {_versus(state, new[0])}", dict(zip(SIDES, new[0], strict=True)), carry_out)


def _suggest_pairs(state: State, role: Role) -> list[str]:
    chaos = _unpaired(state, CHAOS)
    return [f"{one} {other}" for one in _unpaired(state, IMPERIUM) for other in chaos]


def _pair(state: State, role: Role, one: Role, other: Role) -> Plan:
    by_side = {}
    for player in (one, other):
        side = state.players[one_of(player, state.roster(), "a player")].side
        if player not in _unpaired(state, side):
            raise illegal(f"{state.name(player)} already has a battle this turn.")
        by_side[side] = player
    if len(by_side) == 1:
        raise illegal("A battle needs one player of each side.")
    return _pairing(state, [(by_side[IMPERIUM], by_side[CHAOS])])


def _autopair(state: State, role: Role) -> Plan:
    """Those who have fought least come first, and meet whom they have met least."""
    past = [battle.players for battle in state.battles.values()]
    fought = Counter(player for players in past for player in players.values())
    met = Counter((players[IMPERIUM], players[CHAOS]) for players in past)
    free = [sorted(_unpaired(state, side), key=fought.__getitem__) for side in SIDES]
    count = min(map(len, free))
    if not count:
        raise illegal("Nobody is left to pair.")
    imperial, chaos = free[0][:count], free[1][:count]
    rotations = (
        list(zip(imperial, chaos[shift:] + chaos[:shift], strict=True)) for shift in range(count)
    )
    new = min(rotations, key=lambda rotation: sum(met[pair] for pair in rotation))
    return _pairing(state, new)._replace(label="Pair everyone who is left", data={})


def _unpair(state: State, role: Role, player: Role) -> Plan:
    one_of(player, state.roster(), "a player")
    pair = next((pair for pair in pairs(state) if player in pair), None)
    if pair is None:
        raise illegal(f"{state.name(player)} is not paired.")
    data = dict(zip(SIDES, pair, strict=True))

    def carry_out(play: Play) -> None:
        del play.state.pairings[pair[0]]
        text = f"The referee calls off {_versus(state, pair)}."
        play.tell("unpaired", text, imperium=pair[0], chaos=pair[1])

    return Plan(f"Call off {_versus(state, pair)}", data, carry_out)


def _announce(state: State, role: Role) -> Plan:
    if not state.pairings:
        raise illegal("Pair at least one battle first.")

    def carry_out(play: Play) -> None:
        play.state.pairings = {}
        for number, pair in enumerate(pairs(state), 1):
            battle = Battle(state.turn, number, dict(zip(SIDES, pair, strict=True)))
            play.state.battles[battle.key] = battle
            text = f"Battle {battle.number}: {_versus(state, pair)}."
            play.tell("announced", text, battle=battle.key, imperium=pair[0], chaos=pair[1])

    return Plan("Announce the battles", {}, carry_out)


_GATE = referee_in("pairing")
VERBS = (
    Verb("autopair", _GATE, bare, _autopair),
    Verb("announce", _GATE, bare, _announce),
    Verb("pair PLAYER PLAYER", _GATE, _suggest_pairs, _pair),
    Verb("unpair PLAYER", _GATE, lambda state, role: [pair[0] for pair in pairs(state)], _unpair),
)
