"""Reads one line of card text with the grammar."""

import re
from collections.abc import Iterator
from copy import copy
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import VisitError
from lark.grammar import Terminal
from lark.lexer import Lexer

from quietus_core.champions.cards.face import Node
from quietus_core.champions.text.nodes import Nodes
from quietus_core.champions.text.rewriting import Unread
from quietus_core.champions.text.words import Lexicon, Word, stem

_MOST_WORDS = 150


_FILES = ("lines", "abilities", "effects", "targets", "amounts", "conditions", "triggers")


class _GivenTokens(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


@cache
def grammar() -> Lark:
    folder = files(__package__).joinpath("grammar")
    source = "\n".join(folder.joinpath(f"{name}.lark").read_text("utf-8") for name in _FILES)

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
    """Parses with Lark, which is shown at each word only the rules that can begin with it.

    Earley's cost lies in trying every rule at every word, and very few can match there.
    """
    given = tokens(words)
    frontend: Any = copy(grammar().parser)
    frontend.parser = earley = copy(frontend.parser)

    def fed() -> Iterator[Token]:
        for token in given:
            earley.predictions = _beginning_with(token.type)
            yield token
        earley.predictions = _beginning_with("")

    earley.predictions = _beginning_with(given[0].type if given else "")
    found: Tree[Token] = frontend.parse(fed(), "line")
    return found


class _Predictions(dict[Any, list[Any]]):
    """Each symbol's rules that can begin with one terminal. No rule of the grammar is empty."""

    def __init__(self, terminal: str) -> None:
        self._terminal = Terminal(terminal)

    def __missing__(self, symbol: Any) -> list[Any]:
        parser: Any = grammar().parser.parser
        rules = _rules_by_origin()[symbol]
        self[symbol] = [rule for rule in rules if self._terminal in parser.FIRST[rule.expansion[0]]]
        return self[symbol]


_beginning_with = cache(_Predictions)


@cache
def _rules_by_origin() -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    for rule in grammar().rules:
        found.setdefault(rule.origin, []).append(rule)
    return found


def readings(line: str, lexicon: Lexicon) -> Iterator[tuple[Word, ...]]:
    return lexicon.readings(line, _terminals())


def parse(line: str, lexicon: Lexicon) -> list[Node]:
    """The line's statements, which the caller must not change, or `Unread`."""
    furthest, refusal = (0, 0), None
    dead_ends: list[tuple[Word, ...]] = []
    for words in readings(line, lexicon):
        if len(words) > _MOST_WORDS:
            raise Unread(f"it has more than {_MOST_WORDS} words")
        if any(words[: len(each)] == each for each in dead_ends):
            continue
        try:
            result = _parsed(line, words)
        except Unread as reason:
            refusal = refusal or reason
            continue
        if isinstance(result, list):
            return result
        furthest = max(furthest, result)
        dead_ends.append(tuple(word for word in words if word.start <= result[0]))
    if refusal:
        raise refusal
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
