"""Says the bracketed signs of a card's text in words, for labels that are read out in hints."""

import re
from collections import Counter
from functools import lru_cache

from quietus_core.champions.rules.play import listed

_RESOURCES = re.compile(
    r"(?:\[(?:energy|mental|physical|wild)\] ?)*\[(?:energy|mental|physical|wild)\]"
)


@lru_cache(maxsize=2048)
def in_words(text: str) -> str:
    text = _RESOURCES.sub(_resources, text).replace("[star]", "")
    return re.sub(r"\[+(\w[^\[\]]*)\]+", r"\1", re.sub(r" ?\[per_hero\]", " (per player)", text))


def _resources(run: re.Match[str]) -> str:
    counts: Counter[str] = Counter(re.findall(r"\w+", run[0]))
    if counts.total() == 1:
        return next(iter(counts))
    return listed([f"{count} {kind}" for kind, count in counts.items()])
