"""The whole commands on offer, each with a suggested payment, and the prompts that ask for them."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from quietus_core.champions import model
from quietus_core.champions.abilities import scopes, usable
from quietus_core.champions.by_hand import stops
from quietus_core.champions.cards.face import ENEMIES, SCHEMES
from quietus_core.champions.rules import commands, entering, figures, payment, playing, uses
from quietus_core.champions.rules.play import Play, listed
from quietus_core.champions.rules.state import Question, State
from quietus_core.champions.table.signs import in_words
from quietus_core.game import Choice, Prompt, Role, Vary

AUTO = "auto"
"""The command for the default answer, where spelling that out could tell of hidden cards."""

_NAMING_A_HAND = ("discard", "cards", "option")


def choices(play: Play, role: Role) -> list[Choice]:
    question = play.position.question
    if question is None or not commands.has_say(play, role, "use"):
        return []
    match question.kind:
        case "turn" if role in question.roles:
            return [*_cards(play, role), *_powers(play, role), *_turn(play, role)]
        case "turn":
            return list(_cards(play, role))
        case "window":
            rest = {"kind": "pass", "for_phase": "pass phase"}
            return [*_cards(play, role), Choice("pass", "Pass: use nothing now", rest)]
        case "defend":
            return list(_defences(play, question))
        case "mulligan" | "discard":
            return list(_discards(play, role, question.kind))
        case "by_hand":
            return _stop(play, role)
        case "look":
            return [Choice("done", "Done looking", {"kind": "done", "cards": question.options})]
    return list(_answers(play, role, question))


def keys(play: Play, roles: Iterable[Role]) -> dict[Role, str]:
    """An empty key for each of these roles that is not awaited and has no choices."""
    question = play.position.question
    others = [role for role in roles if not (question and role in question.roles)]
    return {role: "" for role in others if not _may_interject(play, role)}


def _may_interject(play: Play, role: Role) -> bool:
    return commands.has_say(play, role, "use") and any(uses.open_uses(play, role))


def default(play: Play, role: Role) -> str:
    """The answer that commits a player to least."""
    question = play.position.question
    assert question
    if question.kind == "turn":
        return "end"
    if question.kind in ("by_hand", "look"):
        return stops.default(play, role)
    if question.kind == "window" or (question.kind == "defend" and not question.least):
        return "pass"
    if question.kind in ("mulligan", "discard"):
        return next(_discards(play, role, question.kind)).command
    offered = choices(play, role)
    return min(offered, key=lambda each: (each.command != "choose no", "pay" in each.data)).command


def prompts(state: State) -> dict[Role, Prompt]:
    play, question = model.reading(state), state.position.question
    if question is None or question.kind == "turn":
        return {}
    private, text = commands.is_private(play, question), question.text or "Answer, or pass."
    discreet = question.secret or (play.content.closed and question.kind in _NAMING_A_HAND)
    return {
        role: Prompt(question.id, text, AUTO if discreet else default(play, role), private)
        for role in question.roles
    }


class _Payment(Struct, frozen=True):
    """What a suggested payment adds to a choice."""

    words: str
    label: str
    data: dict[str, Any]
    among: tuple[tuple[str, str], ...]
    chosen: tuple[str, ...]


def _payment(
    play: Play, price: list[str], offered: list[payment.Source], paying: list[payment.Source]
) -> _Payment:
    chosen = [source.card for source in paying]
    gives = {source.card: source.resources for source in offered if source.resources}
    among = [(card, f"{play.name(card)} ({', '.join(kinds)})") for card, kinds in gives.items()]
    return _Payment(
        " ".join(chosen),
        f", paying with {listed([play.name(card) for card in chosen])}",
        {"price": price, "pay": chosen, "gives": gives},
        tuple(among),
        tuple(chosen),
    )


def _paid(stem: str, label: str, data: dict[str, Any], paid: _Payment | None) -> Choice:
    if paid is None:
        return Choice(stem, label, data)
    vary = Vary(f"{stem} pay", paid.among, 1, len(paid.among), paid.chosen)
    return Choice(f"{vary.stem} {paid.words}", label + paid.label, data | paid.data, vary)


def _stop(play: Play, role: Role) -> list[Choice]:
    """The answer that is not the default is marked, so that no bot claims to have done a thing."""
    others = stops.still_to_ask(play, play.position.stack[-1])[1:]
    label = f"Pass it on to {play.name(others[0])}" if others else "Skip it"
    labels = {"done": "Done: it is carried out", "pass": label}
    usual = stops.default(play, role)
    return [
        Choice(verb, label, {"kind": verb} | ({} if verb == usual else {"by_hand": True}))
        for verb, label in labels.items()
    ]


def _needs_hand(play: Play, card: str) -> dict[str, bool]:
    return {"by_hand": True} if play.face(card).unread else {}


def _cards(play: Play, role: Role) -> Iterator[Choice]:
    for use in uses.open_uses(play, role):
        yield from _ways_to_use(play, role, use)


def _ways_to_use(play: Play, role: Role, use: uses.Use) -> Iterator[Choice]:
    card, scope = use.card, use.scope
    verb = "use" if card in play.pieces else "play"
    stem = f"{verb} {card}" + (f" {use.number}" if use.number > 1 else "")
    data: dict[str, Any] = {"kind": verb, "card": card}
    data |= _needs_hand(play, card)
    effect = ""
    if scope["effects"]:
        data["line"] = scopes.ability_of(play, scope).text
        effect = f" ({in_words(data['line']).partition(': ')[2].rstrip('.')})"
        effect = "" if effect == " ()" else effect
        if status := scopes.is_replaced(play, scope):
            effect = f" (only ends being {status})"
    if use.key:
        data["mute"] = f"mute {play.face(card).code}"
    deed = f"{verb.title()} {play.name(card)}"
    for target, paid in _payments(play, use):
        if target:
            more = data | {"target": target}
            more |= _needs_hand(play, target) if uses.bought(use) else {}
            yield _paid(f"{stem} on {target}", f"{deed} on {play.name(target)}{effect}", more, paid)
        else:
            yield _paid(stem, deed + effect, data, paid)


def _payments(play: Play, use: uses.Use) -> Iterator[tuple[str, _Payment | None]]:
    """Each target that can be paid for, and how. Most targets make no difference to that."""
    last: tuple[object, _Payment | None] = None, None
    for target in _targets(play, use):
        if not (price := uses.price_of(play, use, target)):
            yield target, None
            continue
        offered = uses.offered(play, use, target)
        among = [source for source in offered if source.card != target]
        if last[0] != (terms := (price, offered, among)):
            paying = usable.suggestion(play, use.scope, price, among)
            last = terms, None if paying is None else _payment(play, price, offered, paying)
        if last[1]:
            yield target, last[1]


def _targets(play: Play, use: uses.Use) -> list[str]:
    """The answers worth giving in advance: single cards that are on the table."""
    node, legal = uses.first_choice(play, use) or ([""], [])
    single = node[0] == "place" or (
        len(node) > 1 and node[1][0] == "pick" and node[1][2:] == [1, 1]
    )
    if single and legal and (uses.bought(use) or all(card in play.pieces for card in legal)):
        return legal
    return [""]


def _powers(play: Play, role: Role) -> Iterator[Choice]:
    allies = play.held(role, "ally")
    aims = {"attack": play.in_play(*ENEMIES), "thwart": play.in_play(*SCHEMES)}
    for card in (role, *allies):
        for power, usual in (("attack", "villain"), ("thwart", "main")):
            if playing.why_powerless(play, card, power):
                continue
            helper, name = "" if card == role else f" with {card}", play.name(card)
            data = {"kind": power, "card": card, "amount": figures.value(play, card, power)}
            if figures.has_status(play, card, status := scopes.REPLACED_BY[power]):
                label = f"{power.title()} with {name}, which only ends being {status}"
                yield Choice(
                    f"{power} {usual}{helper}", label, data | {"target": usual, "amount": 0}
                )
                continue
            hurt = figures.value(play, card, f"{power}_cost") if helper else 0
            price = f", who then takes {hurt} damage" if hurt else ""
            for target in aims[power]:
                if not playing.why_not_target(play, card, power, target):
                    deed = f"{power.title()} {play.name(target)} for {data['amount']}"
                    label = f"{deed} with {name}{price}"
                    yield Choice(f"{power} {target}{helper}", label, data | {"target": target})


def _turn(play: Play, role: Role) -> Iterator[Choice]:
    if not playing.why_powerless(play, role, "recover"):
        amount = min(figures.value(play, role, "recover"), play.pieces[role].damage)
        data = {"kind": "recover", "card": role, "amount": amount}
        yield Choice("recover", f"Recover: exhaust to heal {amount} damage", data)
    if not (play.position.players[role].flipped or entering.why_not_flip(play, role)):
        other = play.content.faces[play.face(role).back]
        label = f"Change to {playing.FORMS[other.type]} form: {other.name}"
        yield Choice("form", label, {"kind": "form", "card": role})
    yield Choice("end", "End your turn", {"kind": "end"})


def _defences(play: Play, question: Question) -> Iterator[Choice]:
    for card in question.options:
        stops = figures.value(play, card, "defense")
        result = (
            f"stop {stops} of the damage" if card in question.roles else "take all of the damage"
        )
        label = f"Defend with {play.name(card)}: exhaust, and {result}"
        yield Choice(f"defend {card}", label, {"kind": "defend", "card": card})
    if not question.least:
        yield Choice("pass", "Do not defend", {"kind": "pass"})


def _selection(play: Play, verb: str, label: str, chosen: list[str], vary: Vary) -> Choice:
    varied = Vary(vary.stem, vary.among, vary.least, vary.most, tuple(chosen))
    data = {"kind": verb, "cards": chosen}
    return Choice(" ".join([verb, *chosen]), label, data, varied)


def _discards(play: Play, role: Role, verb: str) -> Iterator[Choice]:
    hand = play.pile(role, "hand")
    least = commands.least_to_discard(play, role) if verb == "discard" else 0
    vary = Vary(verb, tuple((card, play.name(card)) for card in hand), least, len(hand))
    cheapest = sorted(hand, key=lambda card: play.face(card).numbers.get("cost", 0))[:least]
    singles = [[card] for card in hand if least <= 1 and [card] != cheapest]
    for cards in (cheapest, *singles):
        names = listed([play.name(card) for card in cards])
        label = (
            f"{'Swap' if verb == 'mulligan' else 'Discard'} {names}" if cards else "Keep your hand"
        )
        yield _selection(play, verb, label, cards, vary)


def _is_brought_in(play: Play, card: str) -> bool:
    """Whether a player card that can be chosen is on its way into a hand or into play."""
    owner = play.controller(card)
    return bool(owner) and card not in play.pieces and card not in play.pile(owner, "hand")


def _answers(play: Play, role: Role, question: Question) -> Iterator[Choice]:
    options, is_card = question.options, question.kind == "cards"
    labels = list(map(play.name, options) if is_card else map(in_words, question.labels))
    if (question.least, question.most) == (1, 1) or question.repeats:
        for word, label in zip(options, labels, strict=True):
            data: dict[str, Any] = {"kind": "choose", "target" if is_card else "option": word}
            data |= _needs_hand(play, word) if is_card and _is_brought_in(play, word) else {}
            price = question.prices.get(word, [])
            offered = commands.sources_for(play, role, question, word) if price else []
            label = f"1 damage to {label}" if question.repeats else label
            if (paying := payment.suggest(play, offered, price)) is not None:
                paid = _payment(play, price, offered, paying) if price else None
                yield _paid(f"choose {word}", label, data, paid)
        return
    vary = Vary("choose", tuple(zip(options, labels, strict=True)), question.least, question.most)
    unlike = (
        list(dict(zip(labels, options, strict=True)).values()) if question.distinct else options
    )
    picks = [[card] for card in options if question.least <= 1] + [unlike[: question.most]]
    for cards in dict.fromkeys(map(tuple, [*picks, *[[]] * (not question.least)])):
        label = listed([play.name(card) for card in cards]) or "None"
        yield _selection(play, "choose", label, list(cards), vary)
