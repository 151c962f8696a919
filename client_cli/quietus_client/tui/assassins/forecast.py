"""Says what is on a square, and what a choice would risk. The numbers are all the server's."""

from rich.text import Text

from quietus_client.tui.assassins import tokens
from quietus_client.tui.assassins.floorplan import DEVICES, NUMERALS, WAYS, Floorplan
from quietus_client.tui.ink import (
    AMBER,
    ASH,
    GREEN,
    RED,
    VIOLET,
    Part,
    counted,
    ink,
    percent,
    spaced,
)
from quietus_core.game import Choice, View

_WATCHERS = {"patrol": "a patrol", "alert": "a renegade on alert", "ready": "a ready renegade"}


def risk(move: Choice) -> str:
    if move.data["reactions"]:
        return "attacked"
    if move.data["spotted_by"] or move.data["exposed"]:
        return "seen"
    return "room" if "reveals" in move.data else "safe"


def concerned(choice: Choice) -> list[str]:
    """The figures that would be struck, or would notice."""
    data = choice.data
    reacting = [reaction["id"] for reaction in data.get("reactions", ())]
    listed = [each for key in ("spotted_by", "witnesses", "targets") for each in data.get(key, ())]
    return reacting + listed


def of_choice(game: View, role: str, choice: Choice) -> list[Text]:
    """The choice itself on the first line, and what follows from it on the rest."""
    data, title = choice.data, (choice.label, "bold")
    match data["kind"]:
        case "move":
            cost = "takes the Move action" if data["action"] else "from the steps in hand"
            return [
                spaced([title, counted(len(data["route"]), "step"), cost]),
                *_dangers(game, choice),
            ]
        case "shoot" | "fight":
            witnesses = ", ".join(data["witnesses"])
            noise = (f"a kill alerts {witnesses}", AMBER) if witnesses else ("no witness", GREEN)
            return [spaced([title, chances(data["odds"])]), spaced([_roll(data["odds"]), noise])]
        case "primaris" | "omegon":
            text = game["content"]["tactics"][data["tactic"]]["text"]
            left = game["assassins"][role][data["kind"]]
            return [
                spaced([title, "no action", f"{counted(left, 'use')} left", _struck(choice)]),
                ink(text),
            ]
        case "heal":
            return [spaced([title, "one action", f"{percent(data['chance'])} to heal a wound"])]
        case "sprint":
            return [spaced([title, "one action", "roll a die, and gain that many steps"])]
        case "face":
            return [
                spaced([title, "free", ("reveals a room" if "reveals" in data else "", VIOLET)])
            ]
    return [ink(title)]


def in_short(choice: Choice) -> Text:
    """One line of a menu."""
    data = choice.data
    if data["kind"] in ("shoot", "fight"):
        return spaced([choice.label, chances(data["odds"])])
    return spaced([choice.label, ("reveals a room" if "reveals" in data else "", VIOLET)])


def chances(odds: View) -> Text:
    verb = "kill" if odds["kill"] else "wound"
    return ink((f"{percent(odds['kill'] or odds['hit'])} to {verb}", f"bold {GREEN}"))


def _roll(odds: View) -> Text:
    dice = "1 die" if odds["dice"] == 1 else f"{odds['dice']} dice"
    needs = f"hits on {odds['needs']}+" if odds["needs"] <= 6 else "cannot hit"
    extras = [
        f"{odds['wounds']} wounds" if odds["wounds"] > 1 else "",
        "a miss is rerolled" * odds["reroll"],
    ]
    return ink((", ".join(filter(None, [dice, needs, *extras])), ASH))


def _struck(tactic: Choice) -> Text:
    odds = [ink(f"{whom} ", chances(each)) for whom, each in tactic.data.get("odds", {}).items()]
    stuns = [
        ink(f"{whom} ", (f"{percent(chance)} to stun", f"bold {GREEN}"))
        for whom, chance in tactic.data.get("stuns", {}).items()
    ]
    aimless = not tactic.data["targets"] and ("odds" in tactic.data or "stuns" in tactic.data)
    return ink(("strikes nobody", AMBER)) if aimless else spaced(odds + stuns, ", ")


def _dangers(game: View, move: Choice) -> list[Text]:
    data, found = move.data, []
    for each in data["reactions"]:
        deed = f"{each['id']} {each['how']}s at {each['at']}: {percent(each['hit'])} to wound"
        found.append(ink((f"× {deed}", f"bold {RED}")))
    if spotters := [tokens.name(game, each) for each in data["spotted_by"]]:
        found.append(ink((f"! Spotted by {', '.join(spotters)}", f"bold {AMBER}")))
    if data["exposed"] and not found:
        found.append(ink((f"! Seen on {', '.join(data['exposed'])}, but nobody reacts", AMBER)))
    if not found:
        found.append(ink(("• Nobody sees you", GREEN)))
    if "reveals" in data:
        found.append(ink((f"? Halts on {data['halts_at']} to reveal a room", VIOLET)))
    return [spaced(found, "  ")]


def of_figure(game: View, figure_id: str) -> Text:
    figure = game["figures"][figure_id]
    who = ink(tokens.token(figure), " ", (tokens.name(game, figure_id), "bold"))
    facts: list[Part] = [(tokens.hearts(game, figure), RED), tokens.STANCES[tokens.stance(figure)]]
    return spaced(
        [who, *facts, f"faces {WAYS[figure['facing']]}" * (figure_id != "familiar"), figure["at"]]
    )


def of_profile(profile: View) -> Text:
    def attack(how: str) -> str:
        dice, modifier = profile[how]["dice"], profile[how].get("modifier", 0)
        return f"{how} {dice} {'die' if dice == 1 else 'dice'}" + (
            f" {modifier:+}" * bool(modifier)
        )

    return ink((f"{attack('shoot')}, {attack('fight')}, resilience {profile['resilience']}", ASH))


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
