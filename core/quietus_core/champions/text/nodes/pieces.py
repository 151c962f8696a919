"""What a piece compiles to unless it has a method, and the nodes that many pieces share."""

from typing import Any

from lark import Discard, Token, Transformer

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.rewriting import Unread

Parts = list[Any]


class Target(list[Any]):
    """A node that selects cards or players, which an effect takes first wherever it is written."""


def target(*parts: Any) -> Target:
    return Target(parts)


def group(noun: str, *qualifiers: Node) -> Node:
    return ["group", [noun], list(qualifiers)]


def narrowed(whole: Node, *qualifiers: Node) -> Node:
    return ["group", whole[1], [*whole[2], *qualifiers]]


def only_if(condition: Node, amount: Any = 1) -> Node:
    return ["either", condition, amount, 0]


ACTOR, THIS, ANY = target("actor"), target("this"), target("anything")
EACH_PLAYER = target("each", group("player"))
ASIDE = ["in", ["you"], ["aside"]]
NEMESIS = ["nemesis_of", ["actor"]]
_OTHERS = group("player", ["other_player"])

_WORDS = {"plain_keyword", "counted_keyword", "timing", "tag", "period", "afflicted", "trait"}
_WORDS |= {"status_name", "attack_keyword", "card_noun", "extreme", "same", "deck", "identity_of"}
_WORDS |= {"change", "scheme_icon", "obstacle", "crisis", "aimed_act", "state", "span", "deck_end"}
_WORDS |= {"mixture", "rounding", "phase_name", "activation_kind", "edge", "same_target", "origin"}
_WORDS |= {"basic_power", "found", "purpose", "counter_token"}
"""Pieces that stand for their only part."""

_TARGETS = {"hero_of", "villain", "main", "that", "last_discarded", "it", "both", "you", "them"}
_TARGETS |= {"actor", "first_player", "engaged_player", "each", "topmost", "encounter"}
_TARGETS |= {"attacked", "attacker", "alter_ego_of", "controller", "defender"}
_TARGETS |= {"bottommost", "earliest"}

_FIXED: dict[str, Any] = {
    "this": THIS,
    "here": THIS,
    "host": target("host"),
    "that_player": target("that", "player"),
    "another_player": target("pick", _OTHERS, 1, 1),
    "other_players": target("each", _OTHERS),
    "anyone": EACH_PLAYER,
    "a_hero": target("pick", group("hero"), 1, 1),
    "rest_seen": target("each", group("card", ["seen"])),
    "nemesis_set": target("each", group("card", ASIDE, ["of_a_nemesis"])),
    "counters_spent": ["counters_spent"],
    "all_players": EACH_PLAYER,
    "the_attacker": target("attacker", "character"),
    "attacked_player": target("controller", ["attacked", "character"]),
    "unwounded": ["lacking", ["wounded"]],
    "basic_card": ["of_aspect", "basic"],
    "standard": ["not", ["expert"]],
    "indirect_keyword": "indirect",
    "those_cards": target("that", "card"),
    "damage_you_took": ["either", ["was_damaged", ["you"]], ["damage_taken"], 0],
    "just_one": 1,
    "just_two": 2,
    "stunned": "stunned",
    "confused": "confused",
    "when_revealed": "revealed",
    "lying_aside": ["in", ["encounter"], ["aside"]],
    "dearest": ["ranked", "highest", ["cost_measure"]],
    "cheapest": ["ranked", "lowest", ["cost_measure"]],
    "unexhausted": ["lacking", ["exhausted"]],
    "spared": ["lacking", ["done", "victims"]],
    "none_dealt": ["not", ["was_dealt"]],
    "boost_discarded": ["boost_icons", ["each", group("card", ["discarded"])]],
}
_NAMING_ENDINGS = ("_stat", "_label", "_end", "_zone", "_token")
"""A piece such as `attack_stat` stands for the word before its ending."""


class Pieces(Transformer[Token, Any]):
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
        if name.endswith("_done"):
            return ["done", name.removesuffix("_done")]
        return target(name, *parts) if name in _TARGETS else [name, *parts]

    def single_one(self, parts: Parts) -> Any:
        if parts != [1]:
            raise Unread(f"only 1 can stand where it has {parts[0]}")
        return Discard


def modified_amount(amount: Any, modifiers: Parts) -> Any:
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
