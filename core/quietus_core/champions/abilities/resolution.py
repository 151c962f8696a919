"""Resolves an ability: its costs, its effects one by one, and the end of its attack or thwart."""

from quietus_core.champions.abilities import conditions, decisions, scopes, targets, usable
from quietus_core.champions.abilities.effects import (
    cards,
    characters,
    enemies,
    lasting,
    shares,
    specials,
    tokens,
    triggers,
)
from quietus_core.champions.abilities.effects.registry import EFFECTS
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import activation, damage, figures
from quietus_core.champions.rules.happenings import interrupt, respond_to_all, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import COUNTED, walk

PARTS = (cards, characters, enemies, lasting, shares, specials, tokens, triggers)
"""The modules that define effects."""
_MOST_REPEATS = 50


def _announce(play: Play, scope: Frame) -> None:
    if "number" not in scope:
        return
    ability = scopes.ability_of(play, scope)
    if ability.forced and usable.why_unpayable(play, usable.dry(scope), scope["costs"]):
        scope["at"] = ""
        return
    if ability.limit not in ("", "instance"):
        play.position.used[scopes.limit_key(play, scope)] = ability.limit.split()[0]
    if ability.kind != "resource" and not play.position.halted:
        facts = {"card": scope["source"], "player": scope["you"], "line": ability.text}
        play.tell("ability", "{card}: {line}", False, **facts)


def _pay_costs(play: Play, scope: Frame) -> None:
    _next(play, scope, "costs")


def _declare(play: Play, scope: Frame) -> None:
    tags, by = scope.get("tags", ()), scope.get("by", "")
    if scope.pop("unpaid", False):
        scope["at"] = ""
        return
    if status := scopes.is_replaced(play, scope):
        for tag in tags:
            figures.spend_status(play, by, scopes.REPLACED_BY.get(tag, status))
        scope["at"] = ""
        return
    attack = play.nearest("attack") if "defense" in tags else {}
    if attack and "defender" not in attack and play.is_hero(scope["you"]):
        activation.set_defender(play, attack, scope["you"])
    for tag in tags:
        if tag in scopes.REPLACED_BY:
            aimed = [scope["on"]] if scope.get("on") in play.pieces else []
            if scope.get("basic"):
                play.tell(tag, "{card} {power}s {target}.", card=by, target=scope["on"], power=tag)
            for kind in (f"would_{tag}", tag):
                interrupt(play, scope, _happening(scope, kind, aimed))


def _happening(scope: Frame, kind: str, objects: list[str]) -> Frame:
    return trigger(
        kind, scope["by"], *objects, player=scope["you"], basic=scope.get("basic", False)
    )


def _resolve_effects(play: Play, scope: Frame) -> None:
    if not scope.get("replaced"):
        _next(play, scope, "effects")


def _retaliate(play: Play, scope: Frame) -> None:
    tags, after = scope.get("tags", ()), []
    if "attack" in tags and (struck := scope.get("struck", [])):
        spared = "retaliate" in usable.ignored(play, scope)
        if not spared and "ranged" not in characters.attack_keywords(play, scope):
            for enemy in struck:
                damage.retaliate(play, enemy, scope["by"], scope["n"])
        after.append(_happening(scope, "attack", struck) | scopes.results(scope))
    if "thwart" in tags and not scope.get("replaced"):
        thwart = _happening(scope, "thwart", scope.get("thwarted", []))
        after.append(thwart | scopes.results(scope))
    scope["after"] = [*after, *scope.get("after", ())]


def _end_attack(play: Play, scope: Frame) -> None:
    scopes.end_attack(play, scope)


def _consequential_damage(play: Play, scope: Frame) -> None:
    ally = scope["source"]
    used = scope.get("basic") and not scope.get("replaced")
    if used and ally in play.pieces and play.face(ally).type == "ally":
        amount = figures.value(play, ally, f"{scope['power']}_cost")
        play.call("damage", card=ally, amount=amount, source=ally, by=ally, consequential=True)


procedure(
    "ability",
    _announce,
    _pay_costs,
    _declare,
    _resolve_effects,
    _retaliate,
    _end_attack,
    respond_to_all,
    _consequential_damage,
)


def _next(play: Play, scope: Frame, queue: str) -> None:
    """Resolve the head of a queue of effects. If that asks a question, it stays at the head."""
    eliminated = play.controller(scope["source"]) and scope["you"] not in play.pieces
    if not scope.get(queue) or play.position.halted or eliminated:
        return
    node, *rest = scope[queue]
    steps = _resolve(play, scope, node)
    if not play.position.question:
        scope[queue] = [*steps, *rest]
    if scope[queue]:
        play.repeat()


def _resolve(play: Play, scope: Frame, node: Node) -> list[Node]:
    """Carry out a simple effect, or return the effects that a compound one comes to."""
    match node:
        case ["seq", *steps]:
            return steps
        case ["in_its_place", inner]:
            return [inner]
        case ["then", inner]:
            # A search ends in a shuffle whether or not it found anything.
            return [] if scope.get("failed") and inner[0] != "shuffle" else [inner]
        case ["if", condition, yes, no]:
            branch, scope["failed"] = yes if conditions.holds(play, scope, condition) else no, False
            return [branch]
        case ["repeat", times, inner]:
            return [inner] * min(usable.amount(play, scope, times), _MOST_REPEATS)
        case ["each_card", target, inner]:
            found = targets.select(play, scope, target)
            return [step for card in found for step in (["recall", card], inner)]
        case ["recall", card]:
            scopes.mention(scope, [card])
        case ["afresh"]:
            scope["discarded"] = []
        case ["taken_in_full", total]:
            if scope.get("taken", 0) < total:
                play.tell("cancel", "The damage was not all taken, so the cost is not paid.")
                scope["unpaid"] = scope["failed"] = True
        case ["if_paid", inner]:
            return [] if scope.pop("unpaid", False) else [inner]
        case ["with_chosen", _, inner]:
            pronouns = {key: scope.get(key, []) for key in ("it", "that")}
            selected = decisions.cards(play, scope, node)
            scope.update(pronouns, selected=selected or [], failed=not selected)
            return [inner] if selected else []
        case ["later", moment, inner]:
            _postpone(play, scope, moment, inner)
        case ["options" | "may", *_]:
            return decisions.option(play, scope, node)
        case ["as_player", _, inner]:
            roles = decisions.cards(play, scope, node) or []
            scope["failed"] = not roles
            steps = [step for role in roles for step in (["become", role], inner)]
            return [*steps, ["become", scope.get("actor", "")]] if roles else []
        case ["become", role]:
            scope.pop("actor", None)
            if role:
                scope["actor"] = role
                scope["that"] = [*scope.get("that", ())[-7:], [role]]
        case ["choose", _, rest]:
            decisions.cards(play, scope, node)
            return [rest]
        case ["by_hand", line]:
            play.call("by_hand", line=line, source=scope["source"], player=targets.you(play, scope))
        case ["spend" | "spend_x" | "provided" | "waiving" | "only_for", *_]:
            pass
        case [head, ["pick", *_] as target, list(amount), *rest] if _counts_earlier(head, amount):
            return [[head, target, usable.amount(play, scope, amount), *rest]]
        case _:
            return _apply(play, scope, node)
    return []


def _apply(play: Play, scope: Frame, node: Node) -> list[Node]:
    """As an effect's second target, "it" is a card from before, and never the first target."""
    head, _, *parts = node
    earlier = scope.get("it", [])
    if (picked := decisions.cards(play, scope, node)) is None:
        return []
    scope["failed"] = not picked
    if not picked:
        return []
    if ["it"] not in parts:
        return EFFECTS[head].do(play, scope, picked, *parts) or []
    latest, scope["it"] = scope.get("it", []), earlier
    following = EFFECTS[head].do(play, scope, picked, *parts) or []
    scope["it"] = latest
    return following


def _counts_earlier(head: str, amount: Node) -> bool:
    """In an amount, "that card" is one from before, and so is counted before the next is picked."""
    return head in COUNTED and ["that", "card"] in list(walk(amount))


def _postpone(play: Play, scope: Frame, moment: str, effect: Node) -> None:
    later = scopes.kept(scope, effect) | {"you": targets.you(play, scope)}
    if moment != "attack":
        play.position.delayed.append(later | {"until": moment})
    elif attack := characters.current_attack(play, scope):
        attack.setdefault("later", []).append(later)
