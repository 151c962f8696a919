"""Nobody agrees to what they did not see, yet other people's battles do not get in the way."""

from quietus_core.game import View

_OWN_WORD = ("army", "trait", "report")
_POSITION = ("queue", "hexes", "teams", "pairings", "battles")


def _basis(game: View, command: str) -> list[object]:
    """The part of the view on which a person bases this command."""
    verb, subject, *_ = [*command.lower().split(), "", ""]
    if verb == "site":
        return []
    moment = [game["turn"], game["phase"]]
    if verb in _OWN_WORD:
        return moment
    if battle := game["battles"].get(subject):
        return [*moment, battle]
    return [*moment, *(game[part] for part in _POSITION)]


def stands(seen: View, now: View, command: str) -> bool:
    """Whether a campaign's command, chosen in one view of its table, means the same in another."""
    if seen["table"]["game"] != "campaign" or "game" not in seen or "game" not in now:
        return False
    return _basis(seen["game"], command) == _basis(now["game"], command)
