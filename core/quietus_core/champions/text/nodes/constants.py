"""Keywords, conditions of play, and constants, which all grant an amount of something."""

from typing import Any

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import (
    THIS,
    Parts,
    Pieces,
    group,
    modified_amount,
    only_if,
)
from quietus_core.champions.text.rewriting import Unread, rewritten

_SHARED = ("each_of", "at_most")


class _Bonus(list[Any]):
    """A figure and an amount, which remembers the `modifiers` that were written after it."""

    modifiers: Parts


def _granted(target: Node, *boons: Node) -> Node:
    return ["several", *(["grant", target, *boon] for boon in boons)]


def _signed(change: str, amount: Any, modifiers: Parts) -> Any:
    amount = modified_amount(amount, modifiers)
    return amount if change == "increase" else ["times", -1, amount]


def _on_entering(effect: Node) -> Node:
    trigger = ["trigger", ["enter", THIS, ["anything"], ""]]
    return ["ability", ["label", ["forced"], "response"], trigger, effect]


class Constants(Pieces):
    def line(self, parts: Parts) -> list[Node]:
        return [each for part in parts for each in (part[1:] if part[0] == "several" else [part])]

    def uncancellable(self, parts: Parts) -> Node:
        return _granted(THIS, ["cannot be cancelled", 1])

    def keyword(self, parts: Parts) -> Node:
        return [parts[0], parts[1] if len(parts) > 1 else 1]

    def form(self, parts: Parts) -> str:
        return str(parts[0]).replace("-", "_")

    def counters(self, parts: Parts) -> str:
        return f"{parts[0]} counters" if parts and parts[0] != "all-purpose" else "counters"

    # Conditions of play, each its name and one value

    def attach_rule(self, parts: Parts) -> Node:
        statements = [["attach", parts[0]]]
        for head, effect in parts[1:]:
            if head == "unattached":
                statements.append(["ability", ["label", "unattached"], effect])
            else:
                on_host = rewritten(effect, lambda node: ["host"] if node == ["it"] else node)
                statements.append(_on_entering(on_host))
        return ["several", *statements]

    def max_per_host(self, parts: Parts) -> Node:
        return ["max_per_host", parts[0]]

    def max_kind_per_player(self, parts: Parts) -> Node:
        return ["max_kind_per_player", parts[:2]]

    def max_kind_per_host(self, parts: Parts) -> Node:
        return ["max_kind_per_host", parts[:2]]

    def max_per_period(self, parts: Parts) -> Node:
        return ["max_per_period", parts]

    def requirement(self, parts: Parts) -> Node:
        return ["requirement", parts]

    def team_up(self, parts: Parts) -> Node:
        return ["team_up", parts]

    def uses(self, parts: Parts) -> Node:
        return ["several", ["uses", parts[0]], ["counter_kind", parts[1]]]

    def starts_with(self, parts: Parts) -> Node:
        return ["several", ["starts_with", *parts[:2]], ["counter_kind", parts[2]]]

    def teamwork(self, parts: Parts) -> Node:
        fellows = ["some", group("minion", ["with_trait", parts[0]], ["other"])]
        return _on_entering(["if", fellows, ["activates", THIS, ["engaged_one"]], ["seq"]])

    # Boons, each a key and an amount

    def boons(self, parts: Parts) -> Parts:
        """In "+1 THW and +1 ATK for each…", both bonuses are for each."""
        shared: Parts = []
        for part in reversed(parts):
            if not isinstance(part, _Bonus):
                shared = []
            elif part.modifiers:
                counts = any(each[0] == "each_of" for each in part.modifiers)
                shared = [each for each in part.modifiers if counts and each[0] in _SHARED]
            else:
                part[1] = modified_amount(part[1], shared)
        return self.line(parts)

    def bonus(self, parts: Parts) -> Node:
        amount, stat, *modifiers = parts
        for modifier in modifiers:
            if modifier[0] in ("bonus_instead", "stat_at_most") and stat not in modifier:
                raise Unread("its bracket is about another figure than its bonus")
        bonus = _Bonus([stat, modified_amount(amount, modifiers)])
        bonus.modifiers = modifiers
        return bonus

    def plus(self, parts: Parts) -> Any:
        return parts[0]

    def minus(self, parts: Parts) -> Node:
        return ["times", -1, parts[0]]

    def gains_trait(self, parts: Parts) -> Node:
        return ["several", *([f"trait {mark}", 1] for mark in parts)]

    def gains_icon(self, parts: Parts) -> Node:
        return [parts[1], parts[0]]

    def loss(self, parts: Parts) -> Node:
        return [f"loses {parts[0]}", 1]

    def base(self, parts: Parts) -> Node:
        return [f"base {parts[0]}", parts[1]]

    def attack_boon(self, parts: Parts) -> Node:
        """A character's own keywords go with its basic attacks alone."""
        prefix = "" if ["basic"] in parts else "attacks "
        return ["several", *([prefix + word, 1] for word in parts if word != ["basic"])]

    def wear(self, parts: Parts) -> Node:
        powers = parts[1:] or ["attack", "thwart"]
        return ["several", *([f"{power}_cost", parts[0]] for power in powers)]

    def uncounted(self, parts: Parts) -> Node:
        return ["uncounted", 1]

    def ignored(self, parts: Parts) -> Node:
        return ["several", *([f"ignores {word}", 1] for word in parts)]

    def no_damage(self, parts: Parts) -> Node:
        return ["immune", 1]

    def no_damage_from(self, parts: Parts) -> Node:
        return ["immune", only_if(["harmed_by", parts[0]])]

    def act(self, parts: Parts) -> str:
        return " ".join(parts)

    def barred(self, parts: Parts) -> Node:
        return [f"cannot {parts[0]}", only_if(["against", parts[1]]) if parts[1:] else 1]

    def barred_form(self, parts: Parts) -> Node:
        return [f"cannot become {parts[-1]}", 1]

    def barred_states(self, parts: Parts) -> Node:
        return ["several", *([f"cannot be {state}", 1] for state in parts)]

    # Constants

    def has_boons(self, parts: Parts) -> Node:
        return _granted(parts[0], *parts[1])

    def has_boon(self, parts: Parts) -> Node:
        return _granted(parts[0], *parts[1][1:])

    def changed_stat(self, parts: Parts) -> Node:
        change, first, second, amount, *modifiers = parts
        stat, target = (first, second) if isinstance(first, str) else (second, first)
        return _granted(target, [stat, _signed(change, amount, modifiers)])

    def changed_cost(self, parts: Parts) -> Node:
        change, target, amount, *modifiers = parts
        return _granted(target, ["cost", _signed(change, amount, modifiers)])

    def first_discount(self, parts: Parts) -> Node:
        change, kind, period, amount = parts
        if change != "reduce":
            raise Unread("the cost of a first card can only be reduced")
        first = ["all_hold", ["buying", kind], ["not", ["has_played", kind, period]]]
        return _granted(["you"], ["discount", only_if(first, amount)])

    def armoured(self, parts: Parts) -> Node:
        return _granted(parts[0], ["armour", parts[1]])

    def frail(self, parts: Parts) -> Node:
        return _granted(parts[0], ["frailty", parts[1]])

    def unthwartable(self, parts: Parts) -> Node:
        return _granted(parts[0], ["cannot be thwarted", 1])

    def blank_box(self, parts: Parts) -> Any:
        return parts[0]

    def blanked(self, parts: Parts) -> Node:
        return _granted(parts[0], ["blank", 1])

    def in_a_form(self, parts: Parts) -> Node:
        form, standing = parts if isinstance(parts[0], str) else parts[::-1]
        return self.standing_while([standing, ["in_form", ["you"], form]])

    def doubled(self, parts: Parts) -> Node:
        return _granted(parts[0], ["doubled", 1])

    def locked(self, parts: Parts) -> Node:
        return _granted(parts[0], ["locked", 1])

    def final_stage(self, parts: Parts) -> Node:
        return _granted(THIS, ["final_stage", 1])

    def must_defend(self, parts: Parts) -> Node:
        return _granted(parts[0], ["must_defend", only_if(["defended_by", parts[1]])])

    def standing_while(self, parts: Parts) -> Node:
        (_, *grants), condition = parts
        return ["several", *([*each[:3], only_if(condition, each[3])] for each in grants)]

    def standing_unless(self, parts: Parts) -> Node:
        return self.standing_while([parts[0], ["not", parts[1]]])

    def standing_during(self, parts: Parts) -> Node:
        return self.standing_while([parts[0], ["busy", ["grantee"], *parts[1]]])

    def while_standing(self, parts: Parts) -> Node:
        return self.standing_while(parts[::-1])

    def standing_where(self, parts: Parts) -> Any:
        return rewritten(parts[0], lambda node: parts[1][1] if node == ["x"] else node)

    def watch(self, parts: Parts) -> Node:
        return ["ability", ["label", "watch"], ["proviso", parts[0]], parts[1]]
