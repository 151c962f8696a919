"""What a run of games adds up to: as plain data, which is the JSON, and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from quietus_client.simulation.playout import Played
from quietus_client.simulation.statistics import mcnemar, paired_difference, wilson

Summary: TypeAlias = dict[str, Any]


def summarise(bot: str, games: Sequence[Played]) -> Summary:
    """`won` counts the result `won`. A game between sides has results of its own."""
    outcomes = [game.outcome for game in games]
    won = _share(sum(map(_won, games)), len(games))
    lost = [outcome for outcome in outcomes if outcome["result"] == "lost"]
    endings = [str(outcome.get("ending", outcome["reason"])) for outcome in lost]
    slowest = max(games, key=lambda game: game.slowest)
    return {
        "bot": bot,
        "games": len(games),
        "won": won["games"],
        "win_rate": won["rate"],
        "interval": won["interval"],
        "results": _shares((outcome["result"] for outcome in outcomes), len(games)),
        "losses": _shares(endings, len(games)),
        "commands": sum(game.commands for game in games),
        "cpu_per_game": round(sum(game.cpu for game in games) / len(games), 6),
        "slowest_game": round(max(game.cpu for game in games), 6),
        "slowest_command": round(slowest.slowest, 6),
        "slowest_seed": slowest.seed,
    }


def compare(first: Sequence[Played], second: Sequence[Played]) -> Summary:
    pairs = Counter(zip(map(_won, first), map(_won, second), strict=True))
    only = pairs[True, False], pairs[False, True]
    return {
        "only_bot": only[0],
        "only_against": only[1],
        "difference": round((only[0] - only[1]) / len(first), 6),
        "interval": [round(end, 6) for end in paired_difference(*only, len(first))],
        "p_value": mcnemar(*only),
    }


def rows(summary: Summary) -> list[tuple[str, Summary]]:
    """Each result with its share, and then each way of losing."""
    results = dict(summary["results"])
    if results.keys() <= {"won", "lost"}:
        results = {"won": _share(summary["won"], summary["games"])} | results
    return [*results.items(), *((f"lost: {how}", n) for how, n in summary["losses"].items())]


def in_words(report: Summary) -> list[str]:
    lines = [f"{report['games']:,} games of {report['game']} from seed {report['seed']}"]
    for summary in (report, *filter(None, [report.get("against")])):
        lines += ["", *_section(summary)]
    if paired := report.get("comparison"):
        first, second = report["bot"], report["against"]["bot"]
        low, high = (f"{100 * end:+.1f}" for end in paired["interval"])
        lines += [
            "",
            f"On the same seeds, {first} alone won {paired['only_bot']}, "
            f"and {second} alone won {paired['only_against']}.",
            f"Difference: {100 * paired['difference']:+.1f} points (95%: {low} to {high}); "
            f"exact McNemar p = {paired['p_value']:.2g}.",
        ]
    return [*lines, "", f"Took {report['seconds']:.1f} s."]


def _section(summary: Summary) -> list[str]:
    width = max(len(summary["bot"]) - 2, *(len(label) for label, _ in rows(summary)))
    return [
        f"{summary['bot']:{width + 2}}   games    rate  95% interval",
        *(
            f"  {label:{width}} {share['games']:7,}  {share['rate']:6.1%}  "
            f"{share['interval'][0]:.1%} to {share['interval'][1]:.1%}"
            for label, share in rows(summary)
        ),
        f"  {summary['commands']:,} commands; CPU {summary['cpu_per_game']:.3g} s a game; "
        f"slowest command {summary['slowest_command']:.3g} s (seed {summary['slowest_seed']})",
    ]


def _won(game: Played) -> bool:
    return bool(game.outcome["result"] == "won")


def _share(count: int, games: int) -> Summary:
    interval = [round(end, 6) for end in wilson(count, games)]
    return {"games": count, "rate": round(count / games, 6), "interval": interval}


def _shares(names: Iterable[str], games: int) -> Summary:
    return {name: _share(count, games) for name, count in Counter(sorted(names)).most_common()}
