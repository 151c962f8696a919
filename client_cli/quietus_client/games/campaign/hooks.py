"""What the campaign adds to the terminal clients and to `quietus bot`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from quietus_client.bots.headless import Guarded
from quietus_client.bots.loading import load_bot
from quietus_client.games.campaign import commands, event_text, missions, staleness
from quietus_client.games.campaign.mission_bot import play_missions
from quietus_client.games.campaign.steward import Steward
from quietus_client.games.hooks import Duty, Event, GameHooks, SideTables, WayBack
from quietus_client.sdk.client import Client
from quietus_client.typed.command import Command
from quietus_core.game import Choice, Role, View

if TYPE_CHECKING:
    from quietus_client.tui.renderer import Renderer

_HIDDEN_DRAWS = {"drop": 1, "lot": 1, "excavated": 2}


class CampaignHooks(GameHooks):
    def renderer(self) -> "type[Renderer]":
        from quietus_client.games.campaign.renderer import CampaignRenderer

        return CampaignRenderer

    def named(self, text: str, view: View) -> str:
        return event_text.named(text, view)

    def folded(self, event: Event) -> str:
        return event_text.folded(event)

    def unfolded(self, event: Event) -> str:
        return event_text.unfolded(event)

    def advice(self, event: Event) -> str:
        return "Type mission to go there." if event["type"] == "invited" else ""

    def describe(self, choice: Choice) -> str:
        parts, data = [choice.label], choice.data
        if "price" in data:
            parts.append(", ".join(f"{item['label']} {item['points']:+}" for item in data["items"]))
        if "fails_on" in data:
            parts.append("a Protector may throw it back")
        return "; ".join(parts)

    def still_stands(self, seen: View, now: View, command: str) -> bool:
        return staleness.stands(seen, now, command)

    def hidden_draws(self, events: Iterable[Event]) -> int:
        return sum(_HIDDEN_DRAWS.get(event["type"], 0) for event in events)

    def commands(self) -> Iterable[Command]:
        return commands.COMMANDS

    def way_back(self, client: Client) -> WayBack | None:
        return WayBack("campaign", "the campaign") if commands.is_at_a_battle(client) else None

    async def resume(self, host: Client) -> None:
        await missions.hand_to_server(host)

    def served_roles(self, view: View) -> Iterable[Role]:
        return [missions.STEWARD] if missions.is_played_campaign(view) else []

    def bot_duties(self, client: Client, side_tables: SideTables) -> list[Duty]:
        if not missions.is_played_campaign(client.view):
            return []
        bot, options, say = side_tables
        make = load_bot(bot, "assassins")
        # A server seats only the bots that it knows by name.
        steward = Steward(client, options, None if ":" in (bot or "") else bot, say)
        return [lambda: play_missions(client, lambda: Guarded(make), say), steward.serve]
