"""Says who is at a table, and whose turn it is."""

from rich.text import Text

from quietus_client.sdk.client import Client
from quietus_client.table.wording import result, vacancy
from quietus_client.text import counted
from quietus_client.tui.styled_text import AMBER, ASH, GREEN, spaced, styled
from quietus_core.game import Role, View

_MOST_NAMED = 2


def label(view: View, role: Role) -> str:
    return str(view["table"]["role_info"].get(role, {}).get("label", role))


def name(view: View, player: str) -> str:
    return str(view["table"]["players"].get(player, {}).get("name", "someone"))


def holder(view: View, role: Role, client: Client | None) -> Text:
    """Who plays the role, and whether they are here."""
    table = view["table"]
    player = table["seats"].get(role)
    if table["role_info"].get(role, {}).get("served") and (player or "bot:").startswith("bot:"):
        return styled(("the server", ASH))
    if player is None:
        return styled((vacancy(table, role), f"italic {ASH}"))
    if client and role in client.roles:
        return styled(("you", GREEN))
    if kept_for := table["covered"].get(role):
        return styled(name(view, player), (f" for {name(view, kept_for)}", ASH))
    away = client and player not in client.online and not player.startswith("bot:")
    return styled(name(view, player), (" (away)" if away else "", AMBER))


def member(view: View, player: str, client: Client) -> Text:
    here = ("● ", GREEN) if player in client.online else ("○ ", ASH)
    return styled(
        here, name(view, player), (" (host)" if player == view["table"]["host"] else "", ASH)
    )


def people(view: View, client: Client) -> Text:
    players = view["table"]["players"]
    present = [member(view, player, client) for player in players if not player.startswith("bot:")]
    watching = f"{client.spectators} watching" if client.spectators else ""
    return spaced([*present, (watching, ASH)], "  ")


def turn(view: View) -> Text:
    """What a recorded position waited for. A live table has this from the server."""
    table, waiting = view["table"], view["waiting"]
    if table["status"] == "lobby":
        free = len(table["roles"]) - len(table["seats"])
        return styled(f"{counted(free, 'seat')} free" if free else "Waiting for the host to start")
    if table["status"] == "over":
        return styled((f"Game over: {result(view)}", "bold"))
    if table["paused"]:
        return styled((" PAUSED ", f"bold reverse {AMBER}"))
    if not waiting:
        return styled(("Waiting for an answer", ASH))
    seats = table["seats"]
    if len(waiting) == 1:
        role, player = label(view, waiting[0]), holder(view, waiting[0], None).plain
        whom = role if role == player else f"{role} ({player})"
    else:
        names = (
            name(view, seats[r]) if r in seats else f"{label(view, r)} (free)" for r in waiting
        )
        whom = few(list(dict.fromkeys(names)))
    return styled(("Waiting for ", ASH), whom)


def few(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" +{more}" if more > 0 else "")
