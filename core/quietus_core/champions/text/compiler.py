"""Compiles a card's whole text."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from quietus_core.champions.cards.face import Ability, Node
from quietus_core.champions.text import fallback, features, lines
from quietus_core.champions.text.abilities import finish
from quietus_core.champions.text.rewriting import Unread, heads, rewritten, walk
from quietus_core.champions.text.words import Lexicon

_ONLY_IN_ABILITIES = {"x", "that", "it", "them", "chosen", "attacked", "attacker", "random"}


class Program(Struct):
    """What a text says. `unread` pairs each line that was left out with the reason."""

    keywords: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    grants: list[Node] = []
    abilities: list[Ability] = []
    unread: list[list[str]] = []


def compile_record(
    record: Mapping[str, Any], own_title: str, lexicon: Lexicon, lenient: bool = False
) -> Program:
    """A record's text, and its keys that are keywords. Keys that play would ignore are `unread`."""
    text, kind = record.get("text"), str(record.get("type_code"))
    program = compile_text(text if isinstance(text, str) else "", own_title, kind, lexicon, lenient)
    program.keywords |= features.keywords(record)
    program.unread += features.ignored(record)
    return program


def compile_text(
    text: str, own_title: str, card_type: str, lexicon: Lexicon, lenient: bool = False
) -> Program:
    """Never refuses. With `lenient`, an unread line is also an ability to carry out by hand."""

    def read(line: str) -> list[Ability]:
        _add_line(trial := Program(), line, own_title, card_type, lexicon)
        return trial.abilities

    program = Program()
    for line in lines.lines(text):
        try:
            _add_line(program, line, own_title, card_type, lexicon)
        except Unread as reason:
            program.unread.append([line, str(reason)])
            if lenient and (ability := fallback.by_hand(line, card_type, read)):
                program.abilities.append(ability)
    if card_type == "event":
        # A line with no label, such as a condition of play, is no way to play an event that has one.
        labelled = [each for each in program.abilities if lines.is_labelled(each.text)]
        program.abilities = labelled or program.abilities
    return program


def _add_line(program: Program, line: str, own: str, card_type: str, lexicon: Lexicon) -> None:
    # A table that is only loaded or played never pays for importing Lark.
    from quietus_core.champions.text.parser import parse

    if card_type == "main_scheme" and (modular := lines.contents(line)) is not None:
        program.rules["modular"] = modular
        return
    try:
        parsed = parse(line, lexicon)
    except Unread:
        if card_type != "obligation" or lines.is_labelled(line):
            raise
        parsed = parse(f"When Revealed: {line}", lexicon)
    statements = rewritten(parsed, lambda node: _resolved(node, own))
    for statement in statements:
        _check(statement, card_type)
    abilities = [finish(each[1:], line) for each in statements if each[0] == "ability"]
    program.abilities += abilities
    for statement in statements:
        match statement:
            case ["keywords", *keywords]:
                program.keywords |= dict(keywords)
            case ["uses", amount]:
                program.keywords["uses"] = amount
            case ["grant", *grant]:
                program.grants.append(grant)
            case [head, *parts] if head != "ability":
                program.rules[head] = parts[-1] if parts else True


def _resolved(node: Node, own: str) -> Node:
    """A card's own name means itself, and a card to be brought in is looked for out of play."""
    match node:
        case ["named", name, _] if name == own:
            return ["this"]
        case ["put_into_play" | "reveal" as head, ["named", name, noun], *rest] if len(rest) < 2:
            where = ["in", ["encounter"], ["aside", "deck", "discard"]]
            return [head, ["topmost", ["group", [noun], [["titled", name], where]]], *rest]
    return node


def _check(statement: Node, card_type: str) -> None:
    used = heads(statement)
    if "at_random" in used:
        raise Unread("it does not say how many cards are taken at random")
    if statement[0] != "ability" and used & _ONLY_IN_ABILITIES:
        raise Unread("it refers to something that only an ability could have chosen or counted")
    if "turn_over" in used and card_type != "main_scheme":
        raise Unread("only a main scheme turns to its B side")
    for node in walk(statement):
        if node[0] in ("starts_with", "surge") and isinstance(node[1], list):
            if node[1][0] not in ("this", "it", "per_player"):
                raise Unread("a card can say this only of itself")
        elif node[0] == "both" and heads(node) & {"pick", "random"}:
            raise Unread("it picks one of two targets that are joined by “and”")
