"""Read-only questions. Prices hold no secret, so everyone gets the same answer."""

from collections.abc import Iterable

from quietus_core.campaign.phases.conquest import is_protected
from quietus_core.campaign.rules.prices import Quote, conquest_quotes, quote_building
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import BUILDINGS, SIDES, TEAM, sentence
from quietus_core.files import quoted
from quietus_core.game import Refused, View


def answer(state: State, question: str) -> View:
    """Answer `prices [SIDE] [HEX]`: for both teams and every hex, unless one is named."""
    name, *words = question.lower().split() or [""]
    if name != "prices":
        raise Refused("bad_request", "The one question to ask is: prices [SIDE] [HEX]")
    for word in words:
        if word not in SIDES and word not in state.owners:
            raise Refused("bad_request", f"{quoted(word)} is neither a side nor a hex.")
    sides = [side for side in SIDES if side in words] or SIDES
    if hexes := [at for at in state.config.map.places if at in words]:
        return {"prices": {side: _hexes(state, side, hexes) for side in sides}}
    return {"prices": {side: _whole_map(state, side) for side in sides}}


def _whole_map(state: State, side: str) -> View:
    """Most commands change no price."""
    config = state.config
    land = state.owners, state.first_owners, state.buildings, state.bridgehead
    inputs = land, state.conquered, state.used_spaceports, state.teams, _wait(state, side)
    return config.parts.made(("prices", side), inputs, _hexes, state, side, config.map.places)


def _hexes(state: State, side: str, hexes: Iterable[str]) -> View:
    return {at: _hex(state, side, at) for at in hexes}


def _hex(state: State, side: str, at: str) -> View:
    if state.owners[at] == side:
        quotes = {name: quote_building(state, side, at, name) for name in BUILDINGS}
        return {"build": {name: _offer(state, side, quote) for name, quote in quotes.items()}}
    offers = [_offer(state, side, quote) for quote in conquest_quotes(state, side, at)]
    if is_protected(state, at):
        offers = [offer | {"fails_on": state.config.rolls.protector} for offer in offers]
    return {"conquer": offers}


def _offer(state: State, side: str, quote: Quote) -> View:
    why = sentence(quote.barred) or _wait(state, side) or quote.obstacle(state, side)
    offer = {"command": quote.command, "barred": bool(quote.barred), "allowed": not why}
    return offer | quote.plain() | ({"why": why} if why else {})


def _wait(state: State, side: str) -> str:
    if state.phase != "conquest":
        return "Points are spent in the Conquest and construction phase."
    if side not in state.queue:
        return sentence(f"{TEAM[side]} has passed for this turn.")
    return "" if side == state.queue[0] else f"It is for {TEAM[state.queue[0]]} to act."
