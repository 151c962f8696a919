"""Scores, and how bots did against each other at the same table."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from quietus_client.simulation.playout import Played
from quietus_client.simulation.statistics import binomial_test, mean_interval, wilson

_SHARED = ("won", "lost")


def are_rivals(games: Sequence[Played]) -> bool:
    """Players who win or lose together are not."""
    shared = any(game.outcome["result"] in _SHARED for game in games)
    return not shared and all(len(game.sides) > 1 for game in games)


def winner(game: Played) -> str:
    """The side that the result names, or whose role it names. It is empty for a draw."""
    result = game.outcome["result"]
    return next((side for side, roles in game.sides.items() if result in (side, *roles)), "")


def scores(games: Sequence[Played]) -> dict[str, Any]:
    """Each role's mean score."""
    found: dict[str, list[float]] = {}
    for game in games:
        for role, score in game.outcome.get("scores", {}).items():
            found.setdefault(role, []).append(score)
    return {role: _mean(values) for role, values in found.items()}


def shared_score(games: Sequence[Played]) -> dict[str, Any]:
    """The mean of the `score` that a game gives to all its players together, if it has one."""
    found = [game.outcome.get("score") for game in games]
    numbers = [score for score in found if isinstance(score, int | float)]
    return _mean(numbers) if len(numbers) == len(found) else {}


def head_to_head(games: Sequence[Played]) -> list[dict[str, Any]]:
    """An entry for each pair of bots. A side counts for the bot in its first role."""
    if not are_rivals(games):
        return []
    bots = dict.fromkeys(_bot_of(game, side) for game in games for side in game.sides)
    return [_duel(games, pair) for pair in combinations(filter(None, bots), 2)]


def in_words(duel: dict[str, Any]) -> list[str]:
    (first, second), wins, (low, high) = duel["bots"], duel["wins"], duel["interval"]
    lines = [f"Head to head, {first} won {wins[0]:,} and {second} won {wins[1]:,}."]
    if sum(wins):
        lines.append(
            f"  {first} took {duel['rate']:.1%} of these (95%: {low:.1%} to {high:.1%}), where "
            f"its seats give {duel['even']:.1%}; exact binomial p = {duel['p_value']:.2g}."
        )
    if lead := duel.get("score_difference"):
        means = " to ".join(f"{each['mean']:.2f}" for each in duel["scores"])
        lines.append(f"  Mean scores: {means}. Difference: {mean_in_words(lead, '+')}.")
    return lines


def mean_in_words(mean: dict[str, Any], sign: str = "") -> str:
    ends = " to ".join(f"{end:{sign}.2f}" for end in mean.get("interval", ()))
    return f"{mean['mean']:{sign}.2f}" + (f" (95%: {ends})" if ends else "")


def _bot_of(game: Played, side: str) -> str:
    return game.bots.get(game.sides[side][0], "") if side else ""


def _duel(games: Sequence[Played], pair: tuple[str, str]) -> dict[str, Any]:
    wins = [sum(_bot_of(game, winner(game)) == bot for game in games) for bot in pair]
    seats = [sum(_bot_of(g, side) == bot for g in games for side in g.sides) for bot in pair]
    decided, even = sum(wins), seats[0] / sum(seats)
    duel: dict[str, Any] = {
        "bots": list(pair),
        "wins": wins,
        "rate": round(wins[0] / decided if decided else even, 6),
        "interval": [round(end, 6) for end in wilson(wins[0], decided)] if decided else [0.0, 1.0],
        "even": round(even, 6),
        "p_value": binomial_test(wins[0], decided, even),
    }
    listed = [[_scores_of(game, bot) for bot in pair] for game in games]
    if scored := [(fmean(first), fmean(second)) for first, second in listed if first and second]:
        duel["scores"] = [_mean(column) for column in zip(*scored, strict=True)]
        duel["score_difference"] = _mean([first - second for first, second in scored])
    return duel


def _scores_of(game: Played, bot: str) -> list[float]:
    given = game.outcome.get("scores", {})
    return [score for role, score in given.items() if game.bots.get(role) == bot]


def _mean(values: Sequence[float]) -> dict[str, Any]:
    """One game gives no interval."""
    ends = {"interval": [round(end, 6) for end in mean_interval(values)]} if values[1:] else {}
    return {"mean": round(fmean(values), 6), **ends}
