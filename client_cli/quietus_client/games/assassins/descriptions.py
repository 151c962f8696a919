"""Says what is on a square: a figure, or the ground."""

from rich.text import Text

from quietus_client.games.assassins import tokens
from quietus_client.games.assassins.floorplan import DEVICES, NUMERALS, WAYS, Floorplan
from quietus_client.tui.styled_text import AMBER, ASH, RED, Part, counted, spaced, styled
from quietus_core.game import View

_WATCHERS = {"patrol": "a patrol", "alert": "a renegade on alert", "ready": "a ready renegade"}


def of_figure(game: View, figure_id: str) -> Text:
    figure = game["figures"][figure_id]
    who = styled(tokens.token(game, figure), " ", (tokens.name(game, figure_id), "bold"))
    facts: list[Part] = [(tokens.hearts(game, figure), RED), tokens.STANCES[tokens.stance(figure)]]
    facts += [game["content"]["effects"][each]["title"] for each in figure.get("effects", ())]
    return spaced(
        [who, *facts, f"faces {WAYS[figure['facing']]}" * (figure_id != "familiar"), figure["at"]]
    )


def of_profile(game: View, profile: View) -> Text:
    usual = game["content"]["range"]
    reach = profile["shoot"].get("range", usual)

    def attack(how: str) -> str:
        dice, modifier = profile[how]["dice"], profile[how].get("modifier", 0)
        return f"{how} {dice} {'die' if dice == 1 else 'dice'}" + (
            f" {modifier:+}" * bool(modifier)
        )

    gun = attack("shoot") + f" to range {reach}" * (reach != usual) if reach else "no gun"
    return styled((f"{gun}, {attack('fight')}, resilience {profile['resilience']}", ASH))


def of_ground(plan: Floorplan, square: str, watcher: str) -> Text:
    facts = []
    if site := plan.dark.get(square):
        draws = counted(site["numeral"], "room card")
        facts.append(f"dark room {NUMERALS[site['numeral']]}: see into it to draw {draws}")
    elif square not in plan.floor:
        facts.append("wall")
    if square in plan.pads:
        facts.append(f"the {DEVICES[plan.pads[square]]}'s pad")
    elif square in plan.rooms:
        facts.append(plan.rooms[square]["name"])
    if ways := plan.arrows.get(square):
        facts.append(f"patrols turn {' or '.join(WAYS[way] for way in dict.fromkeys(ways))}")
    if square in plan.entries:
        facts.append(f"entry point {plan.entries[square]}")
    if square in plan.track:
        facts.append(f"step {plan.track[square]} of the ritual")
    if square in plan.arrivals:
        facts.append("the teleporter leads here")
    facts += [
        f"thin wall to the {word}" for way, word in WAYS.items() if (square, way) in plan.walls
    ]
    seen = f"watched by {_WATCHERS[watcher]}" if watcher else ""
    return spaced([(square, "bold"), *((fact, ASH) for fact in facts), (seen, AMBER)])
