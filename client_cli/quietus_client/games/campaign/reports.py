"""The campaign in words: a hex and its prices, the teams, the battles and the standings."""

from collections.abc import Iterator

from rich.text import Text

from quietus_client.games.campaign.event_text import named, who
from quietus_client.games.campaign.hexes import (
    BRACKETS,
    BUILDINGS,
    CHARACTER,
    COLOURS,
    SIDES,
    signs,
)
from quietus_client.tui import seating
from quietus_client.tui.styled_text import (
    AMBER,
    ASH,
    GREEN,
    HEADING,
    counted,
    fitted,
    lines,
    spaced,
    styled,
)
from quietus_core.game import Role, View

_ABSENT = {"reserve": "in reserve", "fled": "has fled", "dead": "is dead"}
_PROGRESS = {
    "awaiting_report": "Waiting for a report",
    "awaiting_steward": "Waiting for the steward",
    "open": "The mission is under way",
    "referred": "With the referee",
}


def versus(view: View, players: View) -> Text:
    return spaced(((who(view, players[side]), COLOURS[side]) for side in SIDES), " v ")


def banner(game: View, owner: str) -> Text:
    left, right = BRACKETS[owner]
    label = game["legend"]["owners"][owner]["label"]
    return styled((f"{left}{label}{right}", f"bold {COLOURS[owner]}"))


def itemised(items: list[View]) -> str:
    terms = (f"{'−' if i['points'] < 0 else '+'} {abs(i['points'])} ({i['label']})" for i in items)
    return " ".join(terms).removeprefix("+ ")


def price(offer: View) -> Text:
    risk = f"; fails on {offer['fails_on']}+" if "fails_on" in offer else ""
    via = f", from the Spaceport on {offer['spaceport']}" if "spaceport" in offer else ""
    total = (f"{offer['price']} CP", "bold")
    return styled(total, (f" = {itemised(offer['items'])}{via}", ASH), (risk, AMBER))


def hex_report(game: View, at: str, side: str, offers: View) -> Text:
    """What a hex is, and what `side` would pay there."""
    place, legend = game["hexes"][at], game["legend"]
    facts = [
        styled((at, HEADING), f" {legend['terrains'][place['terrain']]['label']} "),
        banner(game, place["owner"]),
    ]
    extras = [legend["buildings"][place["building"]]["label"]] if "building" in place else []
    if worth := place.get("power", {}).get(place["owner"]):
        extras.append(f"{worth} power")
    if "character" in place:
        extras.append(_trait(game, place["character"]))
    rows = [spaced([styled(*facts), *extras])]
    if "conquer" in offers:
        best = min(offers["conquer"], key=lambda offer: (not offer["allowed"], offer["price"]))
        if not best["barred"]:
            rows.append(styled(f"{game['teams'][side]['name']} pays ", price(best)))
        if "why" in best and (best["barred"] or game["phase"] == "conquest"):
            rows.append(styled((best["why"], AMBER)))
    elif "build" in offers:
        buildings = sorted(offers["build"].items(), key=lambda entry: entry[1]["price"])
        allowed = [(name, offer) for name, offer in buildings if offer["allowed"]]
        costs = (f"{legend['buildings'][name]['label']} {o['price']}" for name, o in allowed)
        why = (buildings[0][1].get("why", ""), AMBER)
        rows.append(styled("Build: ", spaced(costs)) if allowed else styled(why))
    return lines(rows)


def _trait(game: View, side: str) -> str:
    trait = game["teams"][side]["character"].get("trait", "none")
    return "Character" if trait == "none" else str(game["legend"]["traits"][trait]["label"])


def team(game: View, side: str, *, in_full: bool) -> Iterator[Text]:
    held = game["teams"][side]
    character, income = held["character"], held["income"]
    tally = f" · {held['hexes']} hex{'es' * (held['hexes'] != 1)} · {held['wins']} won"
    yield styled(banner(game, side), (f" {held['power']} power", "bold"), (tally * in_full, ASH))
    where = f"on {character['hex']}" if "hex" in character else _ABSENT[character["status"]]
    yield styled(f" {CHARACTER} {_trait(game, side)} {where}")
    if game["phase"] == "conquest":
        waivers = game["legend"]["waivers"]
        ready = ", and the Conqueror" if held["conqueror_ready"] else ""
        yield styled((f" {held['points']} CP left", f"bold {GREEN}"), ready)
        for name, count in sorted(held["waivers"].items()):
            if count:
                yield styled(f" {counted(count, waivers[name]['label'])}")
    if in_full and income["items"] and game["phase"] != "muster":
        label = "Income" if income["counted"] else "Income so far"
        yield styled((f" {label}: {income['total']} CP", ASH))
        yield from (styled((f"{i['points']:>4} {i['label']}", ASH)) for i in income["items"])


def power_by_turn(game: View) -> Iterator[Text]:
    turns = [str(turn) for turn in range(game["turns"] + 1)]
    yield styled(
        fitted(("Power", HEADING), 8), (f" start{''.join(f' T{t}' for t in turns[1:])}", ASH)
    )
    for side in SIDES:
        history = game["history"]
        start, *rest = (history[t][side]["power"] if t in history else "·" for t in turns)
        name = fitted((game["teams"][side]["name"], COLOURS[side]), 8)
        yield styled(name, f"{start:>6}", *(f"{power:>3}" for power in rest))


def battles(view: View, turn: int, *, in_full: bool) -> Iterator[Text]:
    game = view["game"]
    for key, battle in sorted(game["battles"].items(), key=lambda entry: entry[1]["number"]):
        if battle["turn"] == turn:
            yield styled((f"{key} ", ASH), versus(view, battle["players"]))
            if "chosen_by" in battle and (in_full or "result" not in battle):
                attacker = game["teams"][battle["attacker"]]["name"]
                yield styled((f" {battle['scenario_label']}, {attacker} attacks", ASH))
                if in_full:
                    yield styled((f" {battle['scenario_help']}", ASH))
            yield from _progress(view, battle, in_full=in_full)


def _progress(view: View, battle: View, *, in_full: bool) -> Iterator[Text]:
    if "result" in battle:
        points = ":".join(str(battle["points"][side]) for side in SIDES)
        yield styled((f" ✓ {battle['text']}", GREEN), (f" {points} CP" * in_full, ASH))
        return
    yield from (styled(" ", report) for report in reported(view, battle))
    if battle["status"] == "disputed":
        yield styled((" ! Disputed: with the referee", f"bold {AMBER}"))
    elif "invite" in battle:
        yield styled((" ▶ The mission is open", f"bold {GREEN}"))
    elif progress := _PROGRESS.get(battle["status"]):
        yield styled((f" {progress}", ASH))


def reported(view: View, battle: View) -> Iterator[Text]:
    results = view["game"]["legend"]["results"]
    for side in SIDES:
        if report := battle["reports"].get(side):
            name = (who(view, battle["players"][side]), COLOURS[side])
            yield styled(name, f" says: {results[report]['label']}")


def players(view: View) -> Iterator[Text]:
    game = view["game"]
    yield styled(fitted(("Players", HEADING), 42), ("won drawn  lost    CP", ASH))
    ranked = sorted(game["players"].items(), key=lambda e: (-e[1]["points"], e[1]["order"]))
    for role, player in ranked:
        left, right = BRACKETS[player["side"]]
        name = fitted((f"{left}{who(view, role)}{right}", COLOURS[player["side"]]), 17)
        record = (f"{player[column]:>6}" for column in ("wins", "draws", "losses", "points"))
        yield styled(name, " ", fitted(player.get("army_label", "no army yet"), 21), *record)


def overview(view: View, *, roomy: bool) -> Text:
    """The side panel."""
    game = view["game"]
    fighting = game["phase"] in ("muster", "pairing", "scenarios", "battles")
    rows = [row for side in SIDES for row in team(game, side, in_full=roomy and not fighting)]
    rows.append(styled())
    if not fighting:
        rows += [*power_by_turn(game), styled()]
    if game["phase"] == "muster":
        for role, player in sorted(game["players"].items(), key=lambda entry: entry[1]["order"]):
            army = player.get("army_label") or ("choosing an army", ASH)
            rows.append(styled((who(view, role), COLOURS[player["side"]]), " ", army))
    rows += [styled(("paired ", ASH), versus(view, pair)) for pair in game["pairings"]]
    rows += battles(view, game["turn"], in_full=False)
    return lines([*rows, styled(), *power_by_turn(game)] if fighting else rows)


def _officer(view: View, role: Role) -> Text:
    if role in view["game"]["players"]:
        return styled(who(view, role))
    return styled(f"{seating.label(view, role)} (", seating.holder(view, role, None), ")")


def standings(view: View) -> Text:
    """Everything about the teams, the players and every battle, the latest first."""
    game = view["game"]
    rows = [
        styled(_officer(view, role), f" to {named(task, view)}")
        for role, task in sorted(game["awaited"].items())
    ]
    rows = [styled(("Waiting for", HEADING)), *rows, styled()] if rows else []
    rows += [*power_by_turn(game), styled(), *players(view), styled()]
    rows += [row for side in SIDES for row in team(game, side, in_full=True)]
    for turn in range(game["turn"], 0, -1):
        if fought := list(battles(view, turn, in_full=True)):
            rows += [styled(), styled((f"Turn {turn}", HEADING)), *fought]
    return lines(rows)


def key(game: View) -> Text:
    legend = game["legend"]
    terrains = []
    for name, terrain in sorted(legend["terrains"].items(), key=lambda e: (e[1]["special"], e[0])):
        sign, picture, colour = signs(name)
        shown = f"{sign} {picture}" if terrain["special"] else sign
        terrains.append(styled((shown, colour), f" {terrain['label']}"))
    buildings = (
        "{} {label}, {price} CP. {help}".format(sign, **legend["buildings"][name])
        for name, sign in BUILDINGS.items()
    )
    owners = spaced([*(banner(game, owner) for owner in BRACKETS), f"{CHARACTER} Character"], "  ")
    marks = "A gold number is a price that you can pay now, and + marks a hex that you can pick."
    return lines([owners, spaced(terrains, "  "), *buildings, marks])
