"""The words beside the board: the assassins' cards, the renegades, the clock and the story."""

from typing import NamedTuple

from rich.text import Text

from quietus_client.games.assassins import bots, descriptions, reports, tokens
from quietus_client.sdk.client import Client
from quietus_client.tui import seating
from quietus_client.tui.styled_text import (
    ASH,
    GOLD,
    GREEN,
    HEADING,
    RED,
    VIOLET,
    Part,
    button,
    counted,
    fitted,
    lines,
    pips,
    pressing,
    spaced,
    styled,
)
from quietus_core.game import View

_ACTIVATIONS = {
    "waiting": ("to act", GOLD),
    "acting": ("acting", f"bold {GOLD}"),
    "done": ("done", ASH),
    "dead": ("dead", RED),
}
_DEEDS = ("steps", "rooms", "attacks", "hits", "kills", "wounds", "tactics")
_URGENT = 4
_TICKS = 16


class Outlook(NamedTuple):
    """What the server has told of the future: bots' intents by role, and the enemy's move."""

    intents: dict[str, View]
    threats: View


def headline(game: View) -> Text:
    ritual, end = game["ritual"], game["content"]["ritual_end"]
    colour = RED if end - ritual <= _URGENT else VIOLET
    clock = styled(
        ("Ritual ", ASH), (f"{ritual}/{end} ", f"bold {colour}"), (_ticks(ritual, end), colour)
    )
    score = pressing("$", (f"★ {game['score']['total']}", GOLD)) if "score" in game else ""
    return spaced([(f"Round {game['round']}", HEADING), clock, score], "  ")


def _ticks(ritual: int, end: int) -> str:
    """No wider than the top line has room for."""
    width = min(end, _TICKS)
    return pips(ritual * width // end, width, "■·")


def objective(game: View) -> Text:
    bank = ("control bank on", GREEN) if game["control"] and not game["arrived"] else ""
    return spaced([styled(("◆ ", HEADING), game["objective"]["text"]), bank])


def lesson(guide: View) -> Text:
    title = styled((guide["title"], f"bold {GREEN}"), (f"  {guide['step']}/{guide['of']}", ASH))
    keys = [styled(("1-4", HEADING), " select"), button("n", "go to ◆"), button("e", "end")]
    advice = (guide["advice"]["text"], f"bold {GREEN}")
    return lines([title, guide["text"], advice, spaced(keys, "  ")])


def _standing(game: View, role: str) -> tuple[str, str]:
    if game["figures"].get(role, {}).get("status") == "stunned":
        return "stunned", RED
    activation = game["assassins"][role]["activation"]
    if game["phase"] == "over" and activation != "dead":
        return "survived", GREEN
    return _ACTIVATIONS[activation]


def _title(game: View, role: str, selected: bool) -> Text:
    number = str(list(tokens.TEAM).index(role) + 1)
    name = (tokens.name(game, role), f"bold {tokens.TEAM[role]}" + " reverse" * selected)
    return pressing(number, (number, HEADING), " ", name)


def _hearts(game: View, role: str) -> tuple[str, str]:
    return tokens.hearts(game, game["figures"][role]) if role in game["figures"] else "", RED


def summary(view: View, game: View, role: str, selected: bool, client: Client | None) -> list[Text]:
    card, figure = game["assassins"][role], game["figures"].get(role)
    top = styled(
        fitted(_title(game, role, selected), 13),
        fitted(_hearts(game, role), 5),
        fitted(_standing(game, role), 9),
        fitted(seating.holder(view, role, client), 19),
    )
    if not figure:
        return [top]
    effects = [(game["content"]["effects"][each]["title"], GREEN) for each in card["effects"]]
    facts: list[Part] = []
    if card["activation"] != "done":
        used = f"used {', '.join(card['taken'])}" if card["taken"] else ""
        facts = [counted(card["actions"], "action"), counted(card["steps"], "step"), (used, ASH)]
    where = (f"{figure['at']}, {figure['board'].title()}", ASH)
    return [top, fitted(styled("  ", spaced([*facts[:2], *effects, *facts[2:], where])), 46)]


def _prospects(game: View, role: str, outlook: Outlook) -> list[Text]:
    if role not in game["figures"]:
        return []
    intent = bots.intent_line(game, outlook.intents.get(role, {}))
    return [styled("  ", row) for row in (intent, reports.danger(outlook.threats, role)) if row]


def powers(game: View, role: str) -> list[Text]:
    content, card = game["content"], game["assassins"][role]
    profile = content["figures"][role]
    found = [descriptions.of_profile(game, profile), *_abilities(game, role)]
    for slot in ("primaris", "omegon"):
        if tactic := content["tactics"].get(profile[slot]):
            uses = (f" {pips(card[slot], profile[f'{slot}_uses'])} ", GOLD)
            found.append(styled(pressing("x", (tactic["title"], HEADING), uses), tactic["text"]))
    return found


def _abilities(game: View, kind: str) -> list[Text]:
    content = game["content"]
    held = (content["abilities"][key] for key in content["figures"][kind]["abilities"])
    return [styled((f"{each['title']}. ", "bold"), (each["text"], ASH)) for each in held]


def _team(game: View) -> list[str]:
    return [role for role in tokens.TEAM if role in game["assassins"]]


def side(
    view: View, game: View, selected: str, board: str, client: Client | None, outlook: Outlook
) -> Text:
    """For a wide screen: everyone in short, and the selected assassin in full."""
    rows = [
        row
        for role in _team(game)
        for row in (
            *summary(view, game, role, role == selected, client),
            *_prospects(game, role, outlook),
        )
    ]
    enemies = [_renegade(game, each) for each in tokens.renegades(game, board)]
    pairs = [styled(*enemies[start : start + 2]) for start in range(0, len(enemies), 2)]
    title = (tokens.name(game, selected), f"bold {tokens.TEAM[selected]}")
    return lines([*rows, "", *pairs, "", title, *powers(game, selected)])


def _renegade(game: View, figure_id: str) -> Text:
    figure = game["figures"][figure_id]
    hearts = tokens.hearts(game, figure)
    stance = (f"{tokens.stance(figure)} ", tokens.COLOURS[tokens.stance(figure)])
    where = (f" {tokens.short_name(game, figure_id)} {figure['at']} ", ASH)
    return fitted(
        styled(tokens.token(game, figure), where, stance, (hearts * (len(hearts) > 1), RED)), 23
    )


def strip(game: View, selected: str, outlook: Outlook) -> Text:
    """For a narrow screen: a few short lines for each assassin."""
    rows = []
    for role in _team(game):
        card, standing = game["assassins"][role], _standing(game, role)
        left = counted(card["actions"], "action")
        steps = [styled((counted(card["steps"], "step"), ASH))] if card["steps"] else []
        third = styled((left if card["activation"] in ("waiting", "acting") else "", ASH))
        if "order" in (intent := outlook.intents.get(role, {})) and role in game["figures"]:
            third = fitted(bots.short_order(game, intent), 11)
        rows += [
            _title(game, role, role == selected),
            spaced([_hearts(game, role), standing], " "),
            third,
            *steps,
        ]
    return lines([*rows, pressing("i", ("i", HEADING), " cards")])


def dossier(view: View, game: View, first: str, client: Client | None, outlook: Outlook) -> Text:
    """Every card in full, and the renegades' profiles."""
    rows: list[Text | str] = []
    for role in sorted(_team(game), key=lambda role: role != first):
        rows += [
            *summary(view, game, role, False, client),
            *_prospects(game, role, outlook),
            *powers(game, role),
            "",
        ]
    for kind, profile in game["content"]["figures"].items():
        if profile["side"] == "renegade":
            title = (f"{tokens.letter(game, kind)} {profile['name']}", "bold")
            stamina = (f" {pips(profile['stamina'], profile['stamina'], '♥♡')} ", RED)
            rows += [
                styled(title, stamina, descriptions.of_profile(game, profile)),
                *_abilities(game, kind),
            ]
    return lines(rows)


def story(game: View, outcome: View) -> Text:
    if not (totals := outcome.get("stats")):
        return styled()

    def row(title: Text | tuple[str, str], stats: View, fate: tuple[str, str] = ("", "")) -> Text:
        return styled(fitted(title, 11), *(f"{stats[deed]:>8}" for deed in _DEEDS), "  ", fate)

    rows = [row(("", ""), {deed: deed for deed in _DEEDS})]
    rows[0].stylize(ASH)
    for role in _team(game):
        fate = ("lives", GREEN) if role in outcome["survivors"] else ("fell", RED)
        name = (tokens.name(game, role), f"bold {tokens.TEAM[role]}")
        rows.append(row(name, game["assassins"][role]["stats"], fate))
    facts = [
        counted(outcome["round"], "round"),
        f"ritual at {outcome['ritual']} of {game['content']['ritual_end']}",
        f"{counted(totals['alerts'], 'alert')} raised",
        f"{counted(totals['cards'], 'event card')} drawn",
    ]
    return lines(
        [
            (game["content"]["title"], "bold"),
            spaced(facts),
            "",
            *([*score, styled()] if (score := reports.score(game)) else []),
            *rows,
            row(("Together", "bold"), totals),
        ]
    )
