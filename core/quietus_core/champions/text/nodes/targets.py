"""Targets, and the groups from which they are taken."""

from typing import Any

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes.pieces import (
    ASIDE,
    Parts,
    Pieces,
    Target,
    group,
    narrowed,
    target,
)
from quietus_core.champions.text.rewriting import ANY_NUMBER, IDENTITY_NOUNS, Unread, heads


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
            case whole if "ranked" in heads(whole):
                return self.one(parts)
        raise Unread(f"it does not say which {parts[0][1][0].replace('_', ' ')} “the” means")

    def some_seen(self, parts: Parts) -> Target:
        return self.exactly([parts[0], group("card", ["seen"])])

    def nemesis(self, parts: Parts) -> Target:
        if ["aside"] in parts:
            return target("topmost", group(parts[-1], ASIDE))
        return target("each", group(parts[-1], ["nemesis_of", ["actor"]]))

    def in_hand(self, parts: Parts) -> Node:
        return ["in", parts[0], ["hand"]]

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
