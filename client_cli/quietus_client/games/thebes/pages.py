"""The numbered pages: the gates, the houses, the contracts, the altars, the council and so on."""

from collections.abc import Callable

from rich.text import Text

from quietus_client.games.thebes import houses, scores, shapes
from quietus_client.games.thebes.spots import spot
from quietus_client.tui.styled_text import ASH, HEADING, RED, fitted, spaced, styled
from quietus_core.game import Role, View

WIDTH = 55
_GIFTS = {"vp": "{}VP", "helper": "hlp", "blessing": "bls"}


def _threats(view: View) -> list[Text]:
    game, rows = view["game"], []
    threatened = [(row, gate) for row, gate in game["gates"].items() if "defence" in gate]
    for row, gate in sorted(threatened, key=lambda pair: pair[1]["side"]):
        sides = (
            styled(shapes.initial(game, role), " ", shapes.odds(each))
            for role in game["order"]
            if (each := gate["defence"][role])
        )
        threat = spot(f"gate:{row}", (f"Gate {row}", RED))
        rows.append(styled(threat, "  ", spaced(sides, "  ")))
    return rows


def _round(game: View, number: int) -> Text:
    fate = game["fate"][str(number)]
    if fate["kind"] == "conflict":
        gates = "a gate" if fate["gates"] == 1 else f"{fate['gates']} gates"
        title, what = ("Conflict", RED), f"Attack of {fate['least']}-{fate['most']} on {gates}."
    elif tile := game["legend"]["prosperity"].get(fate.get("tile")):
        title, what = (tile["title"], "bold"), tile["help"]
    else:
        title, what = ("Prosperity", ASH), "Not yet in sight."
    return styled((f"r{number:<3}", ASH), spot(f"fate:{number}", title), " ", (what, ASH))


def fate(view: View, role: Role) -> list[Text]:
    game = view["game"]
    return [*_threats(view), *(_round(game, n) for n in range(game["round"], game["rounds"] + 1))]


def _heights(game: View, altar: str) -> Text:
    steps = {role: game["houses"][role]["altars"][altar] for role in game["order"]}
    return spaced((shapes.initial(game, role, after=str(n)) for role, n in steps.items()), " ")


def _altars_in_order(game: View) -> list[str]:
    return sorted(game["legend"]["altars"], reverse=True)


def overview(view: View, role: Role) -> list[Text]:
    game = view["game"]
    coming = range(game["round"], min(game["round"] + 3, game["rounds"] + 1))
    offered = (
        spot(f"contract:{name}", shapes.contract(game, name, width=0))
        for name in filter(None, game["contracts"]["display"])
    )
    heights = (
        styled(spot(f"altar:{n}", game["legend"]["altars"][n]["title"]), " ", _heights(game, n))
        for n in _altars_in_order(game)
    )
    return [
        *_threats(view),
        *(_round(game, number) for number in coming),
        styled(("Contracts ", ASH), spaced(offered, " ")),
        styled(("Altars    ", ASH), spaced(heights)),
    ]


def estates(view: View, role: Role) -> list[Text]:
    rows = []
    for each in sorted(view["game"]["order"], key=lambda each: each == role):
        rows += houses.holdings(view, each, own=each == role)
    return rows


def contracts(view: View, role: Role) -> list[Text]:
    game = view["game"]
    rows = [styled(("On display: price, VP, colour and reward", HEADING))]
    for name in filter(None, game["contracts"]["display"]):
        held = any(post.get("at") == name for post in game["heroes"].values())
        rows.append(styled(houses.contract_line(game, name), (" (Jocasta)" * held, ASH)))
    rows.append(spot("contract:deck", f"The deck: {game['contracts']['deck']} unseen"))
    for each in game["order"]:
        done = [game["legend"]["contracts"][n]["colour"] for n in game["houses"][each]["fulfilled"]]
        if done:
            counts = ", ".join(f"{done.count(name)} {name}" for name in sorted(set(done)))
            rows.append(styled(shapes.house(view, each), f" has fulfilled {counts}"))
    return rows


def _gift(step: View) -> str:
    what, n = next(iter(step["gives"].items()))
    return _GIFTS.get(what, "+{}").format(n)


def altars(view: View, role: Role) -> list[Text]:
    game, rows = view["game"], []
    for name in _altars_in_order(game):
        altar = game["legend"]["altars"][name]
        title = spot(f"altar:{name}", (f"Altar of {altar['title']}", "bold"))
        rows.append(styled(title, (f" promotes {altar['promotes']}s  ", ASH), _heights(game, name)))
        steps, marks = styled((" 0   ", ASH)), styled()
        for n, step in enumerate(altar["steps"], 1):
            steps.append(styled(spot(f"step:{name} {n}", f"{_gift(step):^4}"), " "))
        heights = {each: game["houses"][each]["altars"][name] for each in game["order"]}
        for n in range(len(altar["steps"]) + 1):
            here = (each for each, at in heights.items() if min(at, len(altar["steps"])) == n)
            standing = styled(*(shapes.initial(game, each) for each in here))
            marks.append(fitted(styled(" ", standing or ("·", ASH)), 5))
        rows += [steps, marks]
    return [*rows, styled(("+1 a promotion, hlp a helper, bls a blessing", ASH))]


def _monument(game: View, number: str, role: Role) -> Text:
    monument = game["council"][number]
    tile = game["legend"]["monuments"][monument["tile"]]
    seats = (
        shapes.initial(game, seat["owner"], after=str(seat["rate"]))
        if "owner" in seat
        else styled((f"_{seat['rate']}", ASH))
        for seat in monument["seats"]
    )
    tiles = (shapes.initial(game, each) for each in monument["councillors"])
    unrest = styled((" !", RED), *tiles) if monument["unrest"] else ""
    counts = tile["help"].removeprefix("For each ").removesuffix(".")
    title = spot(f"monument:{number}", fitted(f"{number}. {counts}", 34))
    own = (f" ×{monument['counts'][role]:<2} ", "bold")
    return styled(title, own, spaced(seats, " "), unrest)


def council(view: View, role: Role) -> list[Text]:
    game = view["game"]
    head = fitted(("At the end, VP for each…", HEADING), 33)
    rows = [styled(head, shapes.initial(game, role), (" has  seats !unrest", ASH))]
    rows += [_monument(game, number, role) for number in sorted(game["council"])]
    rows.append(styled(("Heroes on offer", HEADING)))
    for name in sorted(name for name, post in game["heroes"].items() if not post):
        hero = game["legend"]["heroes"][name]
        rows.append(styled(spot(f"hero:{name}", hero["title"]), " ", (hero["help"], ASH)))
    return rows


def score(view: View, role: Role) -> list[Text]:
    return [*scores.by_source(view, WIDTH), *scores.by_round(view)]


PAGES: dict[str, Callable[[View, Role], list[Text]]] = {
    "City": overview,
    "Houses": estates,
    "Contracts": contracts,
    "Altars": altars,
    "Council": council,
    "Fate": fate,
    "Score": score,
}
FIRST = "City"
SHOWING = {
    "estate": "Houses",
    "contract": "Contracts",
    "contracts": "Contracts",
    "altar": "Altars",
    "altars": "Altars",
    "monument": "Council",
    "council": "Council",
    "hero": "Council",
    "heroes": "Council",
    "fate": "Fate",
    "score": "Score",
}
"""The page for a kind of spot, or for what a lesson is about."""


def tabs(shown: str) -> Text:
    entries = (
        spot(f"key:{n}", (str(n), HEADING), (name, "bold underline" if name == shown else ASH))
        for n, name in enumerate(PAGES, 1)
    )
    return spaced(entries, " ")
