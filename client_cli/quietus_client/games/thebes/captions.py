"""The words for a decision: what to pick next, its buttons, and what a pick would do."""

import re
from collections.abc import Callable

from rich.text import Text

from quietus_client.games.thebes import descriptions, names, shapes
from quietus_client.games.thebes.picking import Picking, die_at
from quietus_client.games.thebes.spots import spot
from quietus_client.tui.styled_text import ASH, GREEN, HEADING, spaced, styled
from quietus_core.game import Choice, View

_NEXT = {
    "space": "Now choose a lit place for it.",
    "action": "Now choose a lit place for it.",
    "good": "Now choose what you want for it.",
}
_OTHER_WAYS = {"build": "turn it", "move": "another path", "fulfil": "other goods"}


def instruction(picking: Picking) -> str:
    kinds = [picking.pick_at(target).partition(":")[0] for target in picking.targets]
    if not picking.made:
        extras = {"contract": "fulfil a contract", "helper": "use a helper"}
        offered = " or ".join(words for kind, words in extras.items() if kind in kinds)
        if offered and picking.game["step"]["kind"] in ("place", "archon", "end"):
            return f"You may also {offered}."
        return ""
    if kinds[0] == "cell":
        building = picking.game["step"]["kind"] == "build"
        return "Now choose a lit cell." if building else "Now choose the tile to trigger."
    return _NEXT.get(kinds[0], "")


def button(view: View, picking: Picking, target: str) -> Text:
    """For a target that the board does not show."""
    game, first = picking.game, picking.targets[target][0]
    kind, _, name = picking.pick_at(target).partition(":")
    legend = game["legend"]
    label = styled(name.title() if kind in ("altar", "hero", "row") else name)
    if kind == "button":
        short = {"stay": "Stay", "end": "End your turn"}
        label = styled(short.get(name) or names.named(first.label, view))
    elif kind == "action":
        label = styled(legend["actions"][name]["title"])
    elif kind == "row" and target.startswith("action:"):
        tile = legend["tiles"][game["houses"][picking.role]["estate"][target[7:]]["tile"]]
        label = styled(tile["title"], " ", *map(shapes.roof, tile["roofs"]))
    elif kind == "die":
        label = styled(shapes.die(game, picking.role, die_at(game, picking.role, name)), " ", name)
    elif kind in ("give", "good"):
        label = styled("Give " * (kind == "give"), shapes.good(name), " ", name)
    elif kind == "roof":
        label = styled(shapes.roof(name), " ", name)
    elif kind == "monument":
        label = styled(f"Monument {name}")
    elif kind == "contract" and name in legend["contracts"]:
        label = shapes.contract(game, name)
    return spot(target, "[", label, "]")


def other_way(ways: list[Choice]) -> str:
    return _OTHER_WAYS.get(ways[0].data["kind"], "another way") if ways[1:] else ""


def _way(choice: Choice) -> Text:
    data = choice.data
    if data["kind"] == "build":
        found = list(data.get("matches", {}).values())
        return styled("↑→↓←"[data["turns"]], " ", styled(*map(shapes.roof, found)) or "none")
    if data["kind"] == "move":
        cost = shapes.amounts({"drachma": data.get("pay", {}).get("drachma", 0)})
        return styled("→".join(data["path"][1:]), " ", cost)
    return styled("less ", *map(shapes.good, choice.command.split()[2:]))


def ways(choices: list[Choice], shown: Choice) -> Text:
    if not choices[1:]:
        return styled()
    building = shown.data["kind"] == "build"
    entries = [styled(spot("key:t", ("t", HEADING)), (" Matches:" if building else " Ways:", ASH))]
    for n, choice in enumerate(choices):
        left, right = "«»" if choice.command == shown.command else "  "
        entries.append(spot(f"way:{n}", (left, HEADING), _way(choice), (right, HEADING)))
    return styled(*entries)


def forecast(view: View, picking: Picking, target: str, choice: Choice, reason: str) -> list[Text]:
    """All that the choice would do, and any `reason` for which the guide advises it."""
    data, summary = choice.data, choice.data.get("summary", "")
    change = f"({data['score']:+} to your final score)" if data.get("score") else ""
    change *= "final score" not in summary
    label = styled((f"{names.named(choice.label, view)}.", "bold"))
    said = [label, styled(names.named(summary, view))]
    about = ""
    kind, _, name = target.partition(":")
    if kind == "monument":
        about = descriptions.seats(view, name)
    elif target == "contract:deck":
        about = descriptions.describe(view, picking.role, target)
    elif data["kind"] == "build":
        tile = picking.game["legend"]["tiles"][data["tile"]]
        about = f"{tile['title']}: {tile['help']}"
    text = spaced([*said, (change, GREEN if data.get("score", 0) > 0 else ASH), (about, ASH)], " ")
    new = (each for each in re.split(r"(?<=\.) ", reason) if each not in summary)
    why = names.named(" ".join(new), view)
    advised = styled(("The guide's choice. ", GREEN), why) if reason else styled()
    return [text, ways(picking.ways(target), choice), advised]


def outlook(
    view: View, picking: Picking, target: str, in_full: Callable[[Choice], Choice]
) -> list[Text]:
    """Of a pick after which there is more to choose."""
    game, leads = picking.game, picking.targets[target]
    kind, _, name = picking.pick_at(target).partition(":")
    if kind == "space" and leads[0].data["kind"] == "place":
        cells = ((c.data["picks"][-1][5:], c.data.get("summary", "")) for c in map(in_full, leads))
        return [
            styled(
                (game["legend"]["tiles"][game["city"]["tiles"][cell]["kind"]]["title"], "bold"),
                f" ({cell}): {names.named(summary, view)}",
            )
            for cell, summary in cells
        ]
    about = descriptions.describe(view, picking.role, target)
    if kind == "give":
        about = f"Give one {name}. {game['legend']['terms']['trade']}"
    then = "Enter picks it; then choose " + ("what for." if kind == "give" else "where.")
    return [spaced([about, (then, ASH)], " ")]


def lesson(view: View, guide: View) -> list[Text]:
    title = (f"Lesson {guide['step']} of {guide['of']}: {guide['title']}. ", f"bold {GREEN}")
    advice = names.named(f"{guide['advice']['label']}.", view)
    go_on = spot("key:enter", ("enter", HEADING), " goes on")
    return [styled(title, guide["text"]), styled(("Try: ", GREEN), advice, " ", go_on)]
