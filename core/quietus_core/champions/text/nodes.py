"""Turns a parse tree into nodes. A piece with no method here becomes `[its name, *its parts]`."""

from typing import Any

from lark import Token, Transformer, v_args

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.rewriting import Unread, heads, sequence, with_amount

Parts = list[Any]


class Target(list[Any]):
    """A node that selects cards or players, which an effect takes first wherever it is written."""


def _target(*parts: Any) -> Target:
    return Target(parts)


def _group(noun: str, *qualifiers: Node) -> Node:
    return ["group", [noun], list(qualifiers)]


_ACTOR, _THIS, _ANY = _target("actor"), _target("this"), _target("anything")
_PLAYERS, _OTHERS = _group("player"), _group("player", ["other"])
_ASIDE = ["in", ["you"], ["aside"]]

_WORDS = {"plain_keyword", "counted_keyword", "timing", "tag", "period", "afflicted", "trait"}
_WORDS |= {"status_name", "attack_keyword", "card_noun", "extreme", "same", "deck", "identity_of"}
"""Pieces that stand for their only part."""

_TARGETS = {"hero_of", "villain", "main", "that", "last_discarded", "it", "both", "you", "them"}
_TARGETS |= {"actor", "first_player", "engaged_player", "each", "topmost", "encounter"}
_TARGETS |= {"attacked", "attacker"}

_FIXED: dict[str, Any] = {
    "this": _THIS,
    "here": _THIS,
    "host": _target("host"),
    "that_player": _target("that", "player"),
    "a_player": _target("pick", _PLAYERS, 1, 1),
    "another_player": _target("pick", _OTHERS, 1, 1),
    "each_player": _target("each", _PLAYERS),
    "other_players": _target("each", _OTHERS),
    "rest_seen": _target("each", _group("card", ["seen"])),
    "nemesis_set": _target("each", _group("card", _ASIDE)),
    "just_one": 1,
    "counter_kind": None,
    "stunned": "stunned",
    "confused": "confused",
    "when_revealed": "revealed",
    "when_defeated": "defeated",
    "counter_token": "counters",
}
_NAMING_ENDINGS = ("_stat", "_label", "_end", "_zone", "_token")
"""A piece such as `attack_stat` stands for the word before its ending."""

_DEEDS = {
    "on_attack_defeats": ("attack", "defeated"),
    "on_attack_damages": ("attack", "damaged"),
    "on_basic_attack": ("attack", "basic"),
    "on_basic_thwart": ("thwart", "basic"),
    "on_attack_damage": ("damage", "attack"),
    "on_reveal_from_deck": ("reveal", "from_deck"),
}
"""The kind of trigger, and what must be true of it, for deeds that are not named for their kind."""


class Nodes(Transformer[Token, Any]):
    def __init__(self, line: str) -> None:
        super().__init__()
        self._line = line

    def __default_token__(self, token: Token) -> str | int:
        return int(token) if token.type == "INT" else str(token)

    def __default__(self, data: str, children: Parts, meta: object) -> Any:
        name, parts = str(data), [part for part in children if part is not None]
        if name in _FIXED:
            return _FIXED[name]
        if name in _WORDS:
            return parts[0]
        if name.endswith(_NAMING_ENDINGS):
            return name.rpartition("_")[0]
        return _target(name, *parts) if name in _TARGETS else [name, *parts]

    def line(self, parts: Parts) -> list[Node]:
        return [each for part in parts for each in (part[1:] if part[0] == "several" else [part])]

    # Keywords and constant abilities, which all grant an amount of something to a target

    def keyword(self, parts: Parts) -> Node:
        return [parts[0], parts[1] if len(parts) > 1 else 1]

    def form(self, parts: Parts) -> str:
        return str(parts[0]).replace("-", "_")

    def boons(self, parts: Parts) -> Parts:
        return parts

    def bonus(self, parts: Parts) -> Node:
        amount, stat, *modifiers = parts
        for modifier in modifiers:
            if modifier[0] in ("bonus_instead", "stat_at_most") and stat not in modifier:
                raise Unread("its bracket is about another figure than its bonus")
        return [stat, _modified_amount(amount, modifiers)]

    def plus(self, parts: Parts) -> Any:
        return parts[0]

    def minus(self, parts: Parts) -> Node:
        return ["times", -1, parts[0]]

    def gains_trait(self, parts: Parts) -> Node:
        return [f"trait {parts[0]}", 1]

    def base(self, parts: Parts) -> Node:
        return [f"base {parts[0]}", parts[1]]

    def has_boons(self, parts: Parts) -> Node:
        return ["several", *(["grant", parts[0], *boon] for boon in parts[1])]

    def ally_limit(self, parts: Parts) -> Node:
        return self.has_boons([["you"], [["ally_limit", parts[0]]]])

    def immune(self, parts: Parts) -> Node:
        return self.has_boons([parts[0], [["immune", 1]]])

    def immune_from(self, parts: Parts) -> Node:
        return self.has_boons([parts[0], [["immune", ["either", ["harmed_by", parts[1]], 1, 0]]]])

    def locked(self, parts: Parts) -> Node:
        return self.has_boons([parts[0], [["locked", 1]]])

    def final_stage(self, parts: Parts) -> Node:
        return self.has_boons([_THIS, [["final_stage", 1]]])

    def must_defend(self, parts: Parts) -> Node:
        bound = ["either", ["defended_by", parts[1]], 1, 0]
        return self.has_boons([parts[0], [["must_defend", bound]]])

    def standing_while(self, parts: Parts) -> Node:
        (_, *grants), condition = parts
        return ["several", *([*each[:3], ["either", condition, each[3], 0]] for each in grants)]

    def while_standing(self, parts: Parts) -> Node:
        return self.standing_while(parts[::-1])

    # Sentences

    def sentences(self, parts: Parts) -> Node:
        return sequence(parts)

    body = seq = sentences

    def and_then(self, parts: Parts) -> Node:
        return sequence([parts[0], ["then", parts[1]]])

    def when_true(self, parts: Parts) -> Node:
        return ["if", *parts, ["seq"]]

    def for_each(self, parts: Parts) -> Node:
        count, effect = parts
        scaled = with_amount(effect, lambda amount: ["times", amount, count])
        each_their_own = "own_icons_discarded" in heads(count)
        return ["as_player", _FIXED["each_player"], scaled] if each_their_own else scaled

    def instead(self, parts: Parts) -> Node:
        return ["seq", ["replace", _ACTOR], parts[0]]

    def lasting(self, parts: Parts) -> Node:
        target = next((part for part in parts if isinstance(part, Target)), _ACTOR)
        until = next(part[1] for part in parts if part[0] == "until")
        boons = next(part for part in parts if isinstance(part[0], list))
        return ["lasting", target, boons, until]

    @v_args(meta=True)
    def branch(self, meta: Any, parts: Parts) -> Node:
        return self._option(meta, [], sequence(parts))

    @v_args(meta=True)
    def option(self, meta: Any, parts: Parts) -> Node:
        return self._option(meta, parts[0][1:] if len(parts) > 1 else [], parts[-1])

    @v_args(meta=True)
    def may(self, meta: Any, parts: Parts) -> Node:
        *costs, (_, _, paid, effect) = parts
        _, label, paid, effect = self._option(
            meta, [*(costs[0][1:] if costs else []), *paid], effect
        )
        return ["may", ["option", label.partition(" ")[2], paid, effect]]

    def _option(self, meta: Any, costs: Parts, effect: Node) -> Node:
        """An option that begins by spending resources has that as its cost."""
        first, *rest = effect[1:] if effect[0] == "seq" else [effect]
        if first[0] == "spend":
            costs, effect = [*costs, first], sequence(rest)
        return ["option", self._line[meta.start_pos : meta.end_pos], costs, effect]

    def choose_power(self, parts: Parts) -> Node:
        short = {"attack": "ATK", "thwart": "THW", "defense": "DEF", "recover": "REC"}
        powers = (["option", short.get(s, s), [], ["note_power", _ACTOR, s]] for s in parts)
        return ["options", *powers]

    def icon_table(self, parts: Parts) -> Node:
        card, *rows = parts
        steps = []
        for at, (_, icon, effect) in enumerate(rows):
            if effect != ["all_above"]:
                also = [row[1] for row in rows[at:] if row[2] == ["all_above"]]
                steps.append(["if", ["shows_icon", [icon, *also]], effect, ["seq"]])
        return ["seq", ["note_icons", card], *steps]

    # Effects

    def effect(self, parts: Parts) -> Node:
        head, *rest = parts[0]
        if head == "move_damage":
            return [head, rest[2], rest[0], rest[1]]
        if head == "search":
            (_, owner, *zones), (_, nouns, qualifiers) = rest
            where = ["in", owner, zones]
            return [head, ["pick", ["group", nouns, [*qualifiers, where]], 1, 1]]
        at = next((at for at, part in enumerate(rest) if isinstance(part, Target)), None)
        return [head, _ACTOR if at is None else rest.pop(at), *rest]

    def modified(self, parts: Parts) -> Node:
        effect: Node = parts[0]
        if amounts := [each for each in parts[1:] if each[0] not in _OTHER_EFFECT]:
            effect = with_amount(effect, lambda amount: _modified_amount(amount, amounts))
        for head, other, condition in (each for each in parts[1:] if each[0] in _OTHER_EFFECT):
            changed = other if head == "effect_instead" else [effect[0], other, *effect[2:]]
            effect = ["if", condition, changed, effect]
        return effect

    def top(self, parts: Parts) -> Any:
        return parts[0] if parts else 1

    def sought(self, parts: Parts) -> Any:
        if isinstance(parts[0], list):
            return parts[0]
        return _group(parts[1] if len(parts) > 1 else "card", ["titled", parts[0]])

    def listed_icons(self, parts: Parts) -> Parts:
        return parts

    def counted_icons(self, parts: Parts) -> Any:
        return [parts[1] if len(parts) > 1 else "any"] * parts[0]

    # Targets

    def noun(self, parts: Parts) -> str:
        return "_".join(parts).replace("-", "_")

    def group(self, parts: Parts) -> Node:
        nouns = [part for part in parts if isinstance(part, str)]
        return ["group", nouns, [part for part in parts if isinstance(part, list)]]

    def crowd(self, parts: Parts) -> Target:
        return _target("each", self.group(parts))

    def named(self, parts: Parts) -> Target:
        return _target("named", parts[0], parts[1] if len(parts) > 1 else "card")

    def one(self, parts: Parts) -> Target:
        return self.exactly([1, parts[0]])

    def max_per_host(self, parts: Parts) -> Node:
        return ["max_per_host", parts[0]]

    def exactly(self, parts: Parts) -> Target:
        count, (_, nouns, qualifiers) = parts
        if ["at_random"] in qualifiers:
            rest = [each for each in qualifiers if each != ["at_random"]]
            return _target("random", ["group", nouns, rest], count)
        return _target("pick", parts[1], count, count)

    def up_to(self, parts: Parts) -> Target:
        return _target("pick", parts[1], 0, parts[0])

    def superlative(self, parts: Parts) -> Target:
        match parts[0]:
            case ["group", ["villain" | "main_scheme" as noun], []]:
                return _target(noun.removesuffix("_scheme"))
            case group if "ranked" in heads(group):
                return self.one(parts)
        raise Unread(f"it does not say which {parts[0][1][0].replace('_', ' ')} “the” means")

    def some_seen(self, parts: Parts) -> Target:
        return self.exactly([parts[0], _group("card", ["seen"])])

    def each_with_icon(self, parts: Parts) -> Target:
        return _target("each", _group("card", ["with_icon", parts[0]], *parts[1:]))

    def nemesis(self, parts: Parts) -> Target:
        return _target("topmost", _group(parts[0], _ASIDE))

    def in_hand(self, parts: Parts) -> Node:
        return ["in", parts[0], ["hand"]]

    def in_discard(self, parts: Parts) -> Node:
        return ["in", parts[0], ["discard"]]

    # Triggers: each is a list of [kind, subject, object, what must be true]

    def trigger(self, parts: Parts) -> Node:
        return ["trigger", *parts[0]]

    def does(self, parts: Parts) -> Parts:
        subject, patterns = parts[0], []
        for head, *rest in parts[1:]:
            kind, flag = _DEEDS.get(head, (head.removeprefix("on_"), ""))
            if kind == "attacked":
                patterns.append(["attack", _ANY, subject, "struck"])
            elif kind == "flip_to":
                patterns.append(["flip", subject, _ANY, rest[0]])
            else:
                patterns.append([kind, subject, rest[0] if rest else _ANY, flag])
        return patterns

    def threat_coming(self, parts: Parts) -> Parts:
        return [["would_threat", parts[0], _ANY, ""]]

    def damage_coming(self, parts: Parts) -> Parts:
        return [["would_deal", parts[0], _ANY, ""]]

    def threat_came(self, parts: Parts) -> Parts:
        return [["threat", parts[0], _ANY, "step_one" if len(parts) > 1 else ""]]


_OTHER_EFFECT = ("target_instead", "effect_instead")


def _modified_amount(amount: Any, modifiers: Parts) -> Any:
    """A maximum bounds the result, wherever in the sentence it is written."""
    for modifier in sorted(modifiers, key=lambda each: each[0].endswith("at_most")):
        match modifier:
            case ["each_of", count]:
                amount = ["times", amount, count]
            case ["at_most", most]:
                amount = ["least", amount, most]
            case ["stat_at_most", stat, most]:
                own = ["measured", ["you"], ["printed_measure", stat]]
                amount = ["least", amount, ["sum", most, ["times", -1, own]]]
            case ["amount_instead", other, condition] | ["bonus_instead", other, _, condition]:
                amount = ["either", condition, other, amount]
            case _:
                raise Unread("its bracket does not fit a bonus")
    return amount
