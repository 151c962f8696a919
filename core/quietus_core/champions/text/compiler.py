"""Compiles a card's whole text."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from quietus_core.champions.cards.face import CHARACTERS, Ability, Node
from quietus_core.champions.text import checks, fallback, features, lines
from quietus_core.champions.text.abilities import finish
from quietus_core.champions.text.rewriting import Unread, heads, rewritten
from quietus_core.champions.text.words import Lexicon

_FETCHING = dict.fromkeys(("put_into_play", "reveal"), "elsewhere")
_FETCHING |= dict.fromkeys(("attach", "find"), "anywhere")
"""Effects that fetch a card by its name, and where they look for it."""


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
    kind = str(record.get("type_code"))
    program = compile_text(features.whole_text(record), own_title, kind, lexicon, lenient)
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
    if card_type == "minion" and lines.marks_nemesis(text):
        program.rules["nemesis"] = True
    if card_type == "event":
        # A line with no label, such as a condition of play, is not one of its abilities.
        labelled = [each for each in program.abilities if lines.is_labelled(each.text)]
        program.abilities = labelled or program.abilities
    return program


def _add_line(program: Program, line: str, own: str, card_type: str, lexicon: Lexicon) -> None:
    if card_type == "main_scheme" and (modular := lines.contents(line)) is not None:
        program.rules["modular"] = modular
        return
    try:
        statements, abilities = _compiled(line, line, own, card_type, lexicon)
    except Unread:
        if card_type != "obligation" or lines.is_labelled(line):
            raise
        statements, abilities = _compiled(f"When Revealed: {line}", line, own, card_type, lexicon)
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


def _compiled(
    words: str, line: str, own: str, card_type: str, lexicon: Lexicon
) -> tuple[list[Node], list[Ability]]:
    # A table that is only loaded or played never pays for importing Lark.
    from quietus_core.champions.text.parser import parse

    parsed = parse(lines.spelled_out(words), lexicon)
    statements = rewritten(parsed, lambda node: _resolved(node, own, card_type))
    meanings = [each[1] for each in statements if each[0] == "x_is"]
    statements = [_settled(s, meanings, card_type) if s[0] == "grant" else s for s in statements]
    for statement in statements:
        checks.check_statement(statement, card_type)
    abilities = [finish(each[1:], line) for each in statements if each[0] == "ability"]
    for ability in abilities:
        checks.check_place(ability, card_type)
    return statements, abilities


def _resolved(node: Node, own: str, card_type: str) -> Node:
    """A card's own name means itself, and a card to be brought in is looked for out of play."""
    match node:
        case ["named", name, _] if name == own:
            return ["this"]
        case ["himself"] if card_type in CHARACTERS:
            return ["this"]
        case ["attach", _] | ["reveal", _, _, _]:
            # A condition of play and a trigger, which only share their names with effects.
            return node
        case [head, card, *rest] if head in _FETCHING:
            return [head, _fetched(card, _FETCHING[head]), *rest]
    return node


def _fetched(card: Node, where: str) -> Node:
    match card:
        case ["both", *cards]:
            return ["both", *(_fetched(each, where) for each in cards)]
        case ["named", name, noun]:
            return ["topmost", ["group", [noun], [["titled", name], [where]]]]
        case ["pick", ["group", nouns, [["called" | "titled", _] as which]], 1, 1] | [
            "each",
            ["group", nouns, [["nemesis_of", _] as which]],
        ]:
            return ["topmost", ["group", nouns, [which, [where]]]]
    return card


def _settled(grant: Node, meanings: list[Node], card_type: str) -> Node:
    """In a constant, X is what its line says, and a pronoun is the only card that it speaks of."""
    spoken = heads(grant) & {"this", "host", "named", "villain", "pick", "each", "hero_of"}
    only = [*spoken] if spoken in ({"this"}, {"host"}, {"villain"}) else ["it"]
    if not spoken and card_type in CHARACTERS:
        only = ["this"]
    words = {"it": only, "x": meanings[0] if meanings else ["x"]}
    settled: Node = rewritten(grant, lambda n: words.get(n[0], n) if len(n) == 1 else n)
    return settled
