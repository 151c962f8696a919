"""A game's line in a list of tables."""

from quietus_core.assassins.missions.difficulty import difficulties
from quietus_core.game import Headline, Options, View


def headline_of(shown: Options, view: View) -> Headline:
    """Each difficulty is a mission of its own, so that a ladder compares like with like."""
    mission = shown.get("title") or shown.get("mission", "")
    difficulty = view.get("difficulty") or shown.get("difficulty", "standard")
    if difficulty != "standard" and shown.get("mission") != "tutorial":
        mission = f"{mission} ({difficulties()[difficulty].label})"
    return Headline(mission, view.get("round", 0), shown.get("day", ""))
