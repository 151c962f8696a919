"""Read-only questions: why a card cannot be used, what the enemy may do, and what a word means."""

from random import Random

from quietus_core.champions import model
from quietus_core.champions.by_hand.menu import menu
from quietus_core.champions.cards.keywords import ICONS, KEYWORDS, STATUSES
from quietus_core.champions.rules import commands, naming, uses
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import State
from quietus_core.champions.table.forecast.outlook import forecast
from quietus_core.dice import RandomDice
from quietus_core.game import Refused, Role, View

_USAGE = "Ask: forecast, why CARD, why ROLE COMMAND, explain KEYWORD, or manual ROLE [CARD]."


def answer(state: State, roles: frozenset[Role], question: str) -> View:
    play, glossary = model.reading(state), KEYWORDS | STATUSES | ICONS
    roles = roles & set(state.content.roles)
    match question[:2_000].lower().split():
        case ["forecast"] if state.position.question:
            if roles not in state.forecasts:
                state.forecasts[roles] = forecast(state, roles)
            return state.forecasts[roles]
        case ["explain", word] if word in glossary:
            return {"word": word, "text": glossary[word]}
        case ["why", role, verb, *rest] if role in state.content.roles:
            _require_visible(play, roles, role)
            return _verdict(_why_refused(state, role, " ".join([verb, *rest])))
        case ["manual", role, *card] if role in state.content.roles and len(card) < 2:
            _require_visible(play, roles, role)
            return menu(play, role, *card)
        case ["why", word]:
            return _why_card(play, roles, word)
    raise Refused("bad_request", _USAGE)


def samples(state: State) -> list[str]:
    cards = [card for role in state.content.roles for card in state.position.piles[f"{role}.hand"]]
    asked = [f"{question} {card}" for question in ("why", "manual p1") for card in cards]
    return ["forecast", "explain guard", "why p1 end", "manual p1", *asked]


def _require_visible(play: Play, roles: frozenset[Role], role: Role) -> None:
    if play.content.closed and role not in roles:
        raise Refused("bad_request", "Hands are closed, so you can ask only about your own moves.")


def _verdict(why: str) -> View:
    return {"allowed": not why, "why": why, "text": why or "Nothing stands in the way."}


def _why_refused(state: State, role: Role, command: str) -> str:
    """Only the checks are run, on a copy, so the answer tells nothing of what would follow."""
    try:
        commands.carry_out(model.fork(state, RandomDice(Random(0))), role, command)
    except Refused as refusal:
        return refusal.why
    return ""


def _why_card(play: Play, roles: frozenset[Role], word: str) -> View:
    question = play.position.question
    visible = [role for role in play.order() if role in roles or not play.content.closed]
    asked = question.roles if question else []
    for role in sorted(visible, key=lambda each: (each not in roles, each not in asked)):
        own = (card for card in play.pieces if play.controller(card) in (role, ""))
        for card in naming.matching(play, role, word, [*play.pile(role, "hand"), *own]):
            return _verdict(_why_not(play, role, card)) | {"card": card}
    raise Refused("bad_request", f"{naming.quoted(word)} is not a card that you could play or use.")


def _why_not(play: Play, role: Role, card: str) -> str:
    question = play.position.question
    if why := commands.why_not_asked(play, role, "use"):
        return why
    if question and question.kind not in ("turn", "window"):
        return f"Answer this first: {question.text}"
    reasons = [use.why for use in uses.uses(play, role, card)]
    return uses.why_unusable(play, card) if not reasons else "" if "" in reasons else reasons[0]
