"""The score and the enemy's move, in words for a page or a typed command."""

from rich.text import Text

from quietus_client.games.assassins import forecast
from quietus_client.tui.styled_text import AMBER, ASH, HEADING, RED, fitted, percent, spaced, styled
from quietus_core.game import View


def score(game: View) -> list[Text]:
    """Empty for a game stored by release 1."""
    if not (sheet := game.get("score")):
        return []
    rows = [
        styled(fitted(item["label"], 16), f"{item['points']:>6}  ", (item["detail"], ASH))
        for item in sheet["items"]
    ]
    total = styled(fitted(("Score", HEADING), 16), (f"{sheet['total']:>6}", HEADING))
    return [*rows, styled(total, ("" if sheet["final"] else "  if you win now", ASH))]


def danger(threats: View, role: str) -> Text:
    """An assassin's chances in the coming Chaos phase, in short."""
    odds = next((each for each in threats.get("assassins", ()) if each["id"] == role), None)
    if not odds or not odds["wound"] + odds["death"]:
        return styled(("safe" if odds else "", ASH))
    hurt = (f"hurt {percent(odds['wound'])}", AMBER) if odds["wound"] > odds["death"] else ""
    return spaced([hurt, (f"dies {percent(odds['death'])}", RED) if odds["death"] else ""])


def foreseen_of(threats: View, figure_id: str) -> list[Text]:
    """What the figure may do, or suffer."""
    everyone = (each for kind in ("assassins", "hunters", "patrols") for each in threats[kind])
    return [styled((each["text"], AMBER)) for each in everyone if each["id"] == figure_id]


def enemy_move(threats: View) -> list[Text]:
    decks, told = threats["decks"], {line["text"] for line in threats["lines"]}
    others = [each["text"] for each in (*threats["hunters"], *threats["patrols"])]
    count = sum(card["count"] for card in decks["events"])
    left = "once it is refilled" if decks["refilled"] else "left"
    return [
        *map(forecast.sentence, threats["lines"]),
        *(styled(text) for text in others if text not in told),
        styled(),
        styled((f"Event deck: {count} {left}", HEADING)),
        *(
            styled(f"{card['count']:>3} {card['title']}. ", (card["text"], ASH))
            for card in decks["events"]
        ),
        styled((f"Room deck: {len(decks['rooms'])} left", HEADING)),
        styled(", ".join(f"{room['card']} {room['name']}" for room in decks["rooms"])),
        styled(),
        styled((threats["note"], ASH)),
    ]
