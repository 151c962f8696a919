"""The ways in which effects are joined: in turn, on a condition, as options, or for a time."""

from typing import Any

from lark import v_args

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import (
    ACTOR,
    EACH_PLAYER,
    Parts,
    Pieces,
    Target,
    modified_amount,
    narrowed,
)
from quietus_core.champions.text.rewriting import heads, sequence, steps_of, with_amount

_NOTHING = ["seq"]
_INTRODUCING = {"pick", "random", "topmost", "mill", "mill_until", "find", "look", "attacks"}
_REFERRING = {"it", "that", "discarded", "seen", "attack_gains"}


def _carries_on(earlier: list[Node], step: Node) -> bool:
    """Whether a sentence belongs to the "if" before it, by speaking of what only that brings in."""
    if not earlier or earlier[-1][0] != "if":
        return False
    branch = earlier[-1][2 if earlier[-1][3] == _NOTHING else 3]
    brought = heads(branch) & _INTRODUCING and not heads(earlier[:-1]) & _INTRODUCING
    return step[0] == "then" or bool(brought and heads(step) & _REFERRING)


def _after(effect: Node, condition: Node) -> Node:
    """A pronoun cannot mean a card that only a later condition mentions."""
    return ["unspoken", condition] if heads(effect) & {"it", "that"} else condition


class Sentences(Pieces):
    def sentences(self, parts: Parts) -> Node:
        steps: list[Node] = []
        for part in parts:
            open_if = bool(steps) and steps[-1][0] == "if" and steps[-1][3] == _NOTHING
            if part[0] == "otherwise" and open_if:
                steps[-1] = [*steps[-1][:3], part[1]]
            elif part[0] == "otherwise":
                steps.append(["if", ["failed"], part[1], _NOTHING])
            elif _carries_on(steps, part):
                at, last = 2 if open_if else 3, list(steps[-1])
                last[at] = sequence([last[at], part])
                steps[-1] = last
            else:
                steps += steps_of(part)
        return sequence(steps)

    def seq(self, parts: Parts) -> Node:
        return sequence(parts)

    body = seq

    def costs(self, parts: Parts) -> Node:
        return ["costs", *steps_of(sequence(parts))]

    def and_then(self, parts: Parts) -> Node:
        return sequence([parts[0], ["then", parts[1]]])

    def when_true(self, parts: Parts) -> Node:
        return ["if", *parts, _NOTHING]

    def failing(self, parts: Parts) -> Node:
        return self.when_true([["failed"], parts[0]])

    def only_when(self, parts: Parts) -> Node:
        return self.when_true([_after(parts[0], parts[1]), parts[0]])

    def unless(self, parts: Parts) -> Node:
        return self.when_true([["not", _after(parts[0], parts[1])], parts[0]])

    @v_args(meta=True)
    def when_paid(self, meta: Any, parts: Parts) -> Node:
        condition, (_, *costs), effect = parts
        return self.when_true([condition, ["options", self._option(meta, costs, effect)]])

    def afterwards(self, parts: Parts) -> Node:
        return ["later", parts[1], parts[0]]

    def for_each(self, parts: Parts) -> Node:
        count, effect = parts
        if steps_of(effect)[0][0] == "choose":
            return ["repeat", count, effect]
        if (
            count[0] == "number_of"
            and heads(effect) & {"it", "that"}
            and "pick" not in heads(effect)
        ):
            return ["each_card", ["each", count[1]], effect]
        scaled = with_amount(effect, lambda amount: ["times", amount, count])
        each_their_own = "own_icons_discarded" in heads(count)
        return ["as_player", EACH_PLAYER, scaled] if each_their_own else scaled

    def each_time(self, parts: Parts) -> Node:
        return ["each_card", ["each", narrowed(parts[0], ["discarded"])], parts[1]]

    def blank_until(self, parts: Parts) -> Node:
        card, (_, until) = parts if isinstance(parts[0], Target) else parts[::-1]
        return ["lasting", card, [["blank", 1]], until]

    def while_ignoring(self, parts: Parts) -> Node:
        words = [key.removeprefix("ignores ") for key, _ in parts[1][1:]]
        return sequence([["ignoring", ACTOR, words], parts[0]])

    def instead(self, parts: Parts) -> Node:
        return ["seq", ["replace", ACTOR], parts[0]]

    def lasting(self, parts: Parts) -> Node:
        target = next((part for part in parts if isinstance(part, Target)), ACTOR)
        until = next(part[1] for part in parts if part[0] == "until")
        boons = next(part for part in parts if isinstance(part[0], list))
        modifiers = [p for p in parts if p is not boons and p is not target and p[0] != "until"]
        scaled = [[key, modified_amount(amount, modifiers)] for key, amount in boons]
        return ["lasting", target, scaled, until]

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
        first, *rest = steps_of(effect) or [_NOTHING]
        if first[0] == "spend":
            costs, effect = [*costs, first], sequence(rest)
        return ["option", self._line[meta.start_pos : meta.end_pos], costs, effect]

    def choose_power(self, parts: Parts) -> Node:
        short = {"attack": "ATK", "thwart": "THW", "defense": "DEF", "recover": "REC"}
        powers = (["option", short.get(s, s), [], ["note_power", ACTOR, s]] for s in parts)
        return ["options", *powers]

    def icon_table(self, parts: Parts) -> Node:
        card, *rows = parts
        steps = []
        for at, (_, icon, effect) in enumerate(rows):
            if effect != ["all_above"]:
                also = [row[1] for row in rows[at:] if row[2] == ["all_above"]]
                steps.append(["if", ["shows_icon", [icon, *also]], effect, _NOTHING])
        return ["seq", ["note_icons", card], *steps]
