"""Reads one line of card text with the grammar."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, UnexpectedInput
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
        statements: list[Node] = Nodes(line).transform(grammar().parse(tokens(words)))
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is None or token.end_pos is None:
            return len(line), len(line)
        return token.start_pos, token.end_pos
    except VisitError as error:
        raise error.orig_exc from None
    return statements
