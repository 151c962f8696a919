"""Conquest and construction: the teams spend their points, one action at a time."""

from collections.abc import Iterator

from msgspec.structs import replace

from quietus_core.campaign.phases import income
from quietus_core.campaign.rules.hexes import destroy, drive_off, occupant, power
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.prices import (
    DISCOUNTS,
    Quote,
    conquest_quotes,
    free_spaceports,
    quote_building,
    quote_conquest,
)
from quietus_core.campaign.rules.verbs import Plan, Verb, check_hex, commander_in, illegal, one_of
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import BUILDINGS, ENEMY, TEAM
from quietus_core.game import Role


def begin(play: Play) -> None:
    state = play.state
    income.count(play)
    state.order = play.lowest_first(lambda side: (-state.teams[side].points, power(state, side)))
    state.queue = list(state.order)


def can_act(state: State, side: str) -> bool:
    return any(_buildings(state, side)) or any(_conquests(state, side))


def _conquests(state: State, side: str) -> Iterator[Quote]:
    for at in state.config.map.places:
        if state.owners[at] != side:
            for quote in conquest_quotes(state, side, at):
                if quote.is_affordable(state, side):
                    yield quote


def _buildings(state: State, side: str) -> Iterator[Quote]:
    points, held = state.teams[side].points, state.held(side)
    for building in BUILDINGS:
        if state.config.buildings[building] <= points:
            quotes = (quote_building(state, side, at, building) for at in held)
            yield from (quote for quote in quotes if not quote.barred)


def _conquer(state: State, role: Role, at: str, *words: str) -> Plan:
    side = state.queue[0]
    check_hex(state, at)
    via = ""
    if words[-2:-1] == ("via",):
        words, via = words[:-2], words[-1]
    named = {one_of(word, DISCOUNTS, "a discount") for word in words}
    quote = quote_conquest(state, side, at, [name for name in DISCOUNTS if name in named])
    if why := quote.obstacle(state, side):
        others = (q for q in conquest_quotes(state, side, at) if not q.obstacle(state, side))
        cheaper = next(others, None)
        raise illegal(f"{why} For {cheaper.price} CP: {cheaper.command}" if cheaper else why)
    if via:
        if not quote.spaceport:
            raise illegal(f"The conquest of {at} needs no Spaceport.")
        spaceport = one_of(via, free_spaceports(state, side), "a Spaceport that can serve")
        quote = replace(quote, spaceport=spaceport)

    data = {"hex": at, **quote.plain()}
    label = f"Conquer {state.describe(at)} for {quote.price} CP"
    if quote.discounts:
        label += " with the " + " and the ".join(DISCOUNTS[name] for name in quote.discounts)
    if is_protected(state, at):
        data["fails_on"] = state.config.rolls.protector
    return Plan(label, data, lambda play: _assault(play, side, at, quote))


def is_protected(state: State, at: str) -> bool:
    defender = occupant(state, at)
    return bool(defender) and state.teams[defender].character.trait == "protector"


def _pay(state: State, side: str, quote: Quote) -> None:
    team = state.teams[side]
    team.points -= quote.price
    team.waivers = list(team.waivers)
    for discount in quote.discounts:
        if discount == "conqueror":
            team.conqueror_used = True
        else:
            team.waivers.remove(discount)
    if quote.spaceport:
        state.used_spaceports = [*state.used_spaceports, quote.spaceport]


def _assault(play: Play, side: str, at: str, quote: Quote) -> None:
    state = play.state
    _pay(state, side, quote)
    play.alternate()
    dice = [play.dice.roll()] if is_protected(state, at) else []
    data = {"side": side, "hex": at, "dice": dice, **quote.plain()}
    if dice and dice[0] >= state.config.rolls.protector:
        text = f"The Protector holds {at} (rolled {dice[0]}). "
        play.tell("repelled", f"{text}The {quote.price} CP spent by {TEAM[side]} are lost.", **data)
        return

    former, state.owners[at] = state.owners[at], side
    state.conquered = [*state.conquered, at]
    text = f"{TEAM[side]} conquers {state.describe(at)} for {quote.price} CP"
    if quote.spaceport:
        text += f", from the Spaceport on {quote.spaceport}"
    if dice:
        text += f", despite the Protector (rolled {dice[0]})"
    play.tell("conquered", f"{text}.", former=former, **data)
    building = state.buildings.get(at)
    if building and state.built(side, building) > state.config.building_limit:
        destroy(play, at)
    elif building:
        text = f"{TEAM[side]} captures the {BUILDINGS[building]} on {at}."
        play.tell("captured", text, side=side, hex=at, building=building)
    if occupant(state, at):
        face = play.dice.roll()
        drive_off(play, ENEMY[side], "dead" if face >= state.config.rolls.death else "fled", face)


def building_help(state: State, building: str) -> str:
    config = state.config
    return {
        "manufactory": f"Adds {config.income.manufactory} CP to each turn's income.",
        "shield": "Its hex is very difficult, and friendly neighbours are difficult.",
        "bastion": f"Its hex is very difficult, and gives {config.power.bastion} power.",
    }[building]


def _build(state: State, role: Role, at: str, building: str) -> Plan:
    side = state.queue[0]
    if at in BUILDINGS:
        at, building = building, at
    check_hex(state, at)
    quote = quote_building(state, side, at, one_of(building, BUILDINGS, "a building"))
    if why := quote.obstacle(state, side):
        raise illegal(why)
    what = f"a {BUILDINGS[building]} on {at} for {quote.price} CP"

    def carry_out(play: Play) -> None:
        _pay(play.state, side, quote)
        play.state.buildings[at] = building
        text = f"{TEAM[side]} builds {what}."
        play.tell("built", text, side=side, hex=at, building=building, price=quote.price)
        play.alternate()

    return Plan(f"Build {what}", {"hex": at, "building": building, **quote.plain()}, carry_out)


def _words(quotes: Iterator[Quote]) -> list[str]:
    return [quote.command.partition(" ")[2] for quote in quotes]


_GATE = commander_in("conquest")
VERBS = (
    Verb(
        "conquer HEX [DISCOUNT...]",
        _GATE,
        lambda state, role: _words(_conquests(state, state.queue[0])),
        _conquer,
    ),
    Verb(
        "build HEX BUILDING",
        _GATE,
        lambda state, role: _words(_buildings(state, state.queue[0])),
        _build,
    ),
)
