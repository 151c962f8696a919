"""Reads one line of card text with the grammar."""

import re
from collections.abc import Iterator
from copy import copy
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import VisitError
from lark.lexer import Lexer

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes import Nodes
from quietus_core.champions.text.rewriting import Unread
from quietus_core.champions.text.words import Lexicon, Word, stem

_MOST_WORDS = 150


class _GivenTokens(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


@cache
def grammar() -> Lark:
    source = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")

    def word_by_word(phrase: re.Match[str]) -> str:
        return "(" + " ".join(f'"{stem(word)}"' for word in phrase[1].split()) + ")"

    rules = re.sub(r'"([^"]+)"', word_by_word, re.sub(r"(?m)^//.*", "", source))
    return Lark(rules, start="line", lexer=_GivenTokens, propagate_positions=True)


@cache
def _terminals() -> dict[str, str]:
    return {each.pattern.value: each.name for each in grammar().terminals}


def tokens(words: tuple[Word, ...]) -> Any:
    names = _terminals()
    return [
        Token(kind or names.get(value, "FREE_WORD"), value, start, 1, start, 1, end, end)
        for kind, value, start, end in words
    ]


def tree(words: tuple[Word, ...]) -> Tree[Token]:
    """Only the whole grammar can tell at which word a line goes wrong."""
    given = tokens(words)
    try:
        found: Tree[Token] = _narrowed({token.type for token in given}).parse(given, "line")
    except UnexpectedInput:
        return grammar().parse(given)
    return found


def _narrowed(present: set[str]) -> Any:
    """Lark's parser, predicting only the rules that need no word but these.

    Earley's cost lies in trying every rule at every word, and a line can use very few of them.
    """
    possible: set[int] = set()
    waiting = [each for each in _needs() if each[1] <= present]
    reached: set[str] = set()
    while ready := [each for each in waiting if each[2] <= reached]:
        waiting = [each for each in waiting if not each[2] <= reached]
        possible.update(id(rule) for rule, _, _ in ready)
        reached.update(rule.origin.name for rule, _, _ in ready)
    frontend: Any = copy(grammar().parser)
    frontend.parser = earley = copy(frontend.parser)
    earley.predictions = {
        origin: [rule for rule in rules if id(rule) in possible]
        for origin, rules in earley.predictions.items()
        if origin.name in reached or origin.name == "line"
    }
    return frontend


@cache
def _needs() -> list[tuple[Any, set[str], set[str]]]:
    """Each rule, with the terminals and the other rules that it is made of."""
    return [
        (
            rule,
            {symbol.name for symbol in rule.expansion if symbol.is_term},
            {symbol.name for symbol in rule.expansion if not symbol.is_term},
        )
        for rule in grammar().rules
    ]


def readings(line: str, lexicon: Lexicon) -> Iterator[tuple[Word, ...]]:
    return lexicon.readings(line, _terminals())


def parse(line: str, lexicon: Lexicon) -> list[Node]:
    """The line's statements, which the caller must not change, or `Unread`."""
    furthest = 0, 0
    for words in readings(line, lexicon):
        if len(words) > _MOST_WORDS:
            raise Unread(f"it has more than {_MOST_WORDS} words")
        match _parsed(line, words):
            case list() as statements:
                return statements
            case stop:
                furthest = max(furthest, stop)
    start, end = furthest
    if start == len(line):
        raise Unread(f"it ends too soon, after “{line.split()[-1][:40]}”")
    raise Unread(f"reading stopped at “{line[start:end][:40]}”")


@lru_cache(maxsize=8192)
def _parsed(line: str, words: tuple[Word, ...]) -> list[Node] | tuple[int, int]:
    """The statements, or where the first word lies that no rule allows."""
    try:
        statements: list[Node] = Nodes(line).transform(tree(words))
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is None or token.end_pos is None:
            return len(line), len(line)
        return token.start_pos, token.end_pos
    except VisitError as error:
        if isinstance(error.orig_exc, Unread):
            raise error.orig_exc from None
        raise Unread("its pieces do not fit together") from error
    return statements
