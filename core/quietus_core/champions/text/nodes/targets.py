"""Targets, and the groups from which they are taken."""

from typing import Any

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import (
    ASIDE,
    NEMESIS,
    Parts,
    Pieces,
    Target,
    group,
    narrowed,
    target,
)
from quietus_core.champions.text.rewriting import ANY_NUMBER, IDENTITY_NOUNS, Unread, heads

_IN_A_PILE = ("in", "in_victory", "discarded", "seen")
"""Where "different" cards are those of different names, and not just other cards."""


class Targets(Pieces):
    def noun(self, parts: Parts) -> str:
        return "_".join(parts).replace("-", "_")

    def kind(self, parts: Parts) -> Node:
        return ["kind", parts[-1], parts[:-1]]

    def group(self, parts: Parts) -> Node:
        kinds = [part for part in parts if part[0] == "kind"]
        nouns, qualifiers = [kind[1] for kind in kinds], parts[len(kinds) :]
        if any(kind[2] for kind in kinds[1:]):
            adjectives = [["among", *(group(noun, *own) for _, noun, own in kinds)]]
        else:
            adjectives = kinds[0][2]
        if set(nouns) <= IDENTITY_NOUNS:
            adjectives = [["other_player"] if each == ["other"] else each for each in adjectives]
        if not any(each[0] in _IN_A_PILE for each in qualifiers):
            adjectives = [["unpicked"] if each == ["different"] else each for each in adjectives]
        if "upon" in heads(qualifiers) and not set(nouns) <= {"attachment", "upgrade"}:
            raise Unread("only an attachment or an upgrade is on another card")
        qualifiers = [["attached_to", q[1]] if q[0] == "upon" else q for q in qualifiers]
        return ["group", nouns, [*adjectives, *qualifiers]]

    def copies(self, parts: Parts) -> Node:
        name, *noun = (part for part in parts if isinstance(part, str))
        qualifiers = (part for part in parts if isinstance(part, list))
        return group(noun[0] if noun else "card", ["titled", name], *qualifiers)

    def resource_cards(self, parts: Parts) -> Node:
        """A resource in a hand or a pile is a card that shows it."""
        return group("card", ["with_icon", *parts[0][1:]], *parts[1:])

    def traits(self, parts: Parts) -> Node:
        return ["with_trait", *parts]

    def akin(self, parts: Parts) -> Node:
        if parts[:-1] not in ([], ["trait"]):
            raise Unread("it shares something that is not “a trait”")
        return ["akin", parts[-1]]

    def of_either_trait(self, parts: Parts) -> Node:
        first, second, noun, *qualifiers = parts
        return group(noun, ["with_trait", first, second], *qualifiers)

    def named_player(self, parts: Parts) -> Target:
        return target("each", group("player", ["called", parts[0]]))

    def player_card(self, parts: Parts) -> Node:
        return ["kind", "card", [*parts, ["friendly"]]]

    def deck_top(self, parts: Parts) -> Target:
        return target("top_of", parts[1], parts[0])

    def defeater(self, parts: Parts) -> Target:
        if parts and parts[0][0] not in ("this", "it", "that", "named", "host"):
            raise Unread("it does not say which defeat it means")
        return target("defeater")

    def players(self, parts: Parts) -> Node:
        return group("player", *parts)

    def owned(self, parts: Parts) -> Node:
        return narrowed(parts[1], ["controlled_by", parts[0]])

    def crowd(self, parts: Parts) -> Target:
        return target("each", parts[0])

    def both(self, parts: Parts) -> Target:
        return target("both", *parts)

    def named(self, parts: Parts) -> Target:
        return target("named", parts[0], parts[1] if len(parts) > 1 else "card")

    def either_named(self, parts: Parts) -> Target:
        return self.one([group("card", ["titled", *parts], ["in_play"])])

    def one(self, parts: Parts) -> Target:
        return self.exactly([1, parts[0]])

    def another_group(self, parts: Parts) -> Node:
        return narrowed(parts[0], ["another"])

    def another_one(self, parts: Parts) -> Target:
        return self.one([self.another_group(parts)])

    def exactly(self, parts: Parts) -> Target:
        count, (_, nouns, qualifiers) = parts
        if ["at_random"] in qualifiers:
            rest = [each for each in qualifiers if each != ["at_random"]]
            return target("random", ["group", nouns, rest], count)
        return target("pick", parts[1], count, count)

    def up_to(self, parts: Parts) -> Target:
        return target("pick", parts[1], 0, parts[0])

    def any_number(self, parts: Parts) -> Target:
        return self.up_to([ANY_NUMBER, parts[0]])

    def half_of(self, parts: Parts) -> Target:
        return self.exactly([["half", ["number_of", parts[0]], parts[1]], parts[0]])

    def superlative(self, parts: Parts) -> Target:
        match parts[0]:
            case ["group", ["villain" | "main_scheme" as noun], []]:
                return target(noun.removesuffix("_scheme"))
            case ["group", [noun], [["called", name]]]:
                return self.named([name, noun])
            case whole if heads(whole) & {"ranked", "bearing"}:
                return self.one(parts)
        raise Unread(f"it does not say which {parts[0][1][0].replace('_', ' ')} “the” means")

    def some_seen(self, parts: Parts) -> Target:
        return self.exactly([parts[0], group("card", ["seen"])])

    def nemesis(self, parts: Parts) -> Target:
        if ["aside"] in parts:
            return target("topmost", group(parts[-1], ASIDE, NEMESIS))
        return target("each", group(parts[-1], NEMESIS))

    def in_hand(self, parts: Parts) -> Node:
        return ["in", parts[0] if parts else ["actor"], ["hand"]]

    def in_discard(self, parts: Parts) -> Node:
        return ["in", parts[0], ["discard"]]

    # Amounts

    def added(self, parts: Parts) -> Node:
        return ["sum", *parts]

    def twice(self, parts: Parts) -> Node:
        return ["times", 2, parts[0]]

    def its_measure(self, parts: Parts) -> Node:
        return ["measured", ["it"], parts[0]]

    def own_measure(self, parts: Parts) -> Node:
        return ["measured", ["himself"], parts[0]]

    def measure_of(self, parts: Parts) -> Node:
        return ["measured", parts[1], parts[0]]

    def icons_on(self, parts: Parts) -> Any:
        return ["icons_on", *parts[::-1]]
