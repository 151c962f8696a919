"""Deals afresh all that some seats cannot see, so that a bot can look ahead without cheating."""

from random import Random

from msgspec.structs import replace

from quietus_core.champions import model
from quietus_core.champions.rules import commands, machine
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Question, State
from quietus_core.dice import RandomDice
from quietus_core.game import Role

Slot = tuple[list[str], int]

_TRIES = 30


def redeal(state: State, roles: frozenset[Role], random: Random) -> State:
    """Another's open choice may hang on hidden cards, so deals are tried until one asks it too."""
    question = state.position.question
    theirs = question and not roles & set(question.roles)
    hangs = (
        theirs
        and question
        and (question.secret or (state.content.closed and question.kind in ("cards", "option")))
    )
    for _ in range(_TRIES):
        play = model.fork(state, RandomDice(random))
        _deal(play, roles, random)
        if not (hangs and question) or _ask_again(play, question):
            return model.state_of(play)
    if question and question.secret:
        play.position.question = replace(question, options=[], prices={}, least=0, most=0)
    elif question:
        play.position.question = replace(question, prices={})
    return model.state_of(play)


def hidden_slots(play: Play, owner: str, roles: frozenset[Role]) -> list[Slot]:
    """The places of an owner's cards that these roles cannot see, the next to be seen first."""
    if owner == ENCOUNTER:
        names = sorted(name for name in play.piles if name.startswith("boost."))
        names += [f"{ENCOUNTER}.deck", *(f"{role}.facedown" for role in play.content.roles)]
    else:
        names = [f"{owner}.deck", *[f"{owner}.hand"] * (play.content.closed and owner not in roles)]
    piles = [play.piles[name] for name in names] + [each.under for each in play.pieces.values()]
    return [
        (pile, at) for pile in piles for at, card in enumerate(pile) if play.owner(card) == owner
    ]


def _deal(play: Play, roles: frozenset[Role], random: Random) -> None:
    position, question = play.position, play.position.question
    top = position.stack[-1] if position.stack else {}
    ours = bool(question and roles & set(question.roles))
    seen = set(top.get("seen", ())) if ours else set()
    found = set(question.options) - seen if question and question.secret and ours else set()
    known, hidden = seen | found, set[str]()
    was_seen, now_seen = top.get("seen", ()), list[str]()
    for owner in (ENCOUNTER, *play.content.roles):
        deck = play.pile(owner, "deck")
        theirs = hidden_slots(play, owner, roles) if was_seen and not ours else []
        looked_at = [(pile, at) for pile, at in theirs if pile[at] in was_seen]
        if searched := found & set(deck):
            deck[:] = sorted(searched) + [card for card in deck if card not in searched]
        slots = [(p, at) for p, at in hidden_slots(play, owner, roles) if p[at] not in known]
        cards = sorted(pile[at] for pile, at in slots)
        hidden.update(cards)
        random.shuffle(cards)
        for (pile, at), card in zip(slots, cards, strict=True):
            pile[at] = card
        if searched:
            random.shuffle(deck)
        now_seen += [pile[at] for pile, at in looked_at]
    if now_seen:
        top["seen"] = now_seen
    for frame in position.stack:
        for key in ("it", "that"):
            if key in frame:
                frame[key] = [
                    [card for card in cards if card not in hidden] for cards in frame[key]
                ]
        if "picked" in frame:
            frame["picked"] = [card for card in frame["picked"] if card not in hidden]
        if frame is not top:
            frame.pop("seen", None)
    if play.content.closed:
        _forget_reactions(play, roles)


def _forget_reactions(play: Play, roles: frozenset[Role]) -> None:
    """Who was asked in a window, and who declines to be, tells what they hold."""
    position, question = play.position, play.position.question
    for role, player in position.players.items():
        if role not in roles:
            player.muted, player.learned, player.passing = [], [], False
    for frame in position.stack:
        if frame["do"] == "window":
            frame["passed"] = [role for role in frame.get("passed", ()) if role in roles]
    if question and commands.is_private(play, question) and question.roles[0] not in roles:
        question.roles = [next(role for role in play.order() if role not in roles)]
        question.text = ""


def _ask_again(play: Play, question: Question) -> bool:
    trial = model.fork(model.state_of(play), play.dice)
    trial.position.question = None
    machine.step(trial)
    asked = trial.position.question
    if asked and asked.text == question.text:
        play.position.question = asked
    return bool(asked and asked.text == question.text)
