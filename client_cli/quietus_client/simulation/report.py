"""What a run of games adds up to: as plain data, which is the JSON, and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import eq
from typing import Any, TypeAlias

from quietus_client.simulation import rivals
from quietus_client.simulation.playout import Played
from quietus_client.simulation.statistics import mcnemar, paired_difference, wilson
from quietus_client.text import counted

Summary: TypeAlias = dict[str, Any]


def summarise(bot: str, games: Sequence[Played]) -> Summary:
    """`won` counts the result `won`. A game between sides has results of its own."""
    outcomes = [game.outcome for game in games]
    won = _share(sum(map(_won, games)), len(games))
    lost = [outcome for outcome in outcomes if outcome["result"] == "lost"]
    endings = [str(outcome.get("ending", outcome["reason"])) for outcome in lost]
    slowest = max(games, key=lambda game: game.slowest)
    extras = {
        "score": rivals.shared_score(games),
        "scores": rivals.scores(games),
        "head_to_head": rivals.head_to_head(games),
    }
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
        **{key: found for key, found in extras.items() if found},
    }


def compare(
    first: Sequence[Played], second: Sequence[Played], sides: Sequence[str] = ()
) -> Summary:
    """Two runs of the same seeds. Between rivals, `sides` has the one whose win counts in each."""
    if rivals.are_rivals([*first, *second]):
        wins = [list(map(eq, map(rivals.winner, games), sides)) for games in (first, second)]
        whose = {"sides": list(dict.fromkeys(sides))}
    else:
        wins, whose = [list(map(_won, games)) for games in (first, second)], {}
    pairs = Counter(zip(*wins, strict=True))
    only = pairs[True, False], pairs[False, True]
    return {
        "only_bot": only[0],
        "only_against": only[1],
        "difference": round((only[0] - only[1]) / len(first), 6),
        "interval": [round(end, 6) for end in paired_difference(*only, len(first))],
        "p_value": mcnemar(*only),
        **whose,
    }


def row(game: Played, *, against: bool) -> Summary:
    """A game's line in the file of `--rows`."""
    line = {
        "seed": game.seed,
        "outcome": game.outcome,
        "bots": game.bots,
        "commands": game.commands,
    }
    return line | ({"against": True} if against else {})


def shares(summary: Summary) -> list[tuple[str, Summary]]:
    """Each result with its share, and then each way of losing."""
    results = dict(summary["results"])
    if results.keys() <= {"won", "lost"}:
        results = {"won": _share(summary["won"], summary["games"])} | results
    return [*results.items(), *((f"lost: {how}", n) for how, n in summary["losses"].items())]


def heading(report: Summary) -> str:
    return f"{counted(report['games'], 'game')} of {report['game']} from seed {report['seed']}"


def in_words(report: Summary, *, rotated: bool = False) -> list[str]:
    lines = [heading(report)]
    if rotated:
        lines.append("The bots start as named, and then rotate: a seat's figures are no one bot's.")
    for summary in (report, *filter(None, [report.get("against")])):
        lines += ["", *_section(summary)]
    if paired := report.get("comparison"):
        first, second = report["bot"], report["against"]["bot"]
        low, high = (f"{100 * end:+.1f}" for end in paired["interval"])
        side = f" and as {' or '.join(paired['sides'])}" if "sides" in paired else ""
        lines += [
            "",
            f"On the same seeds{side}, {first} alone won {paired['only_bot']}, "
            f"and {second} alone won {paired['only_against']}.",
            f"Difference: {100 * paired['difference']:+.1f} points (95%: {low} to {high}); "
            f"exact McNemar p = {paired['p_value']:.2g}.",
        ]
    return [*lines, "", f"Took {report['seconds']:.1f} s."]


def _section(summary: Summary) -> list[str]:
    width = max(len(summary["bot"]) - 2, *(len(label) for label, _ in shares(summary)))
    return [
        f"{summary['bot']:{width + 2}}   games    rate  95% interval",
        *(
            f"  {label:{width}} {share['games']:7,}  {share['rate']:6.1%}  "
            f"{share['interval'][0]:.1%} to {share['interval'][1]:.1%}"
            for label, share in shares(summary)
        ),
        *([f"  mean score {rivals.mean_in_words(summary['score'])}"] if "score" in summary else []),
        *(
            f"  {role} scores {rivals.mean_in_words(mean)}"
            for role, mean in summary.get("scores", {}).items()
        ),
        f"  {summary['commands']:,} commands; CPU {summary['cpu_per_game']:.3g} s a game; "
        f"slowest command {summary['slowest_command']:.3g} s (seed {summary['slowest_seed']})",
        *(
            line
            for duel in summary.get("head_to_head", ())
            for line in ("", *rivals.in_words(duel))
        ),
    ]


def _won(game: Played) -> bool:
    return bool(game.outcome["result"] == "won")


def _share(count: int, games: int) -> Summary:
    interval = [round(end, 6) for end in wilson(count, games)]
    return {"games": count, "rate": round(count / games, 6), "interval": interval}


def _shares(names: Iterable[str], games: int) -> Summary:
    return {name: _share(count, games) for name, count in Counter(sorted(names)).most_common()}
