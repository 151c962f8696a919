"""A house's estate, supply and hand."""

from rich.text import Text

from quietus_client.games.thebes import shapes
from quietus_client.games.thebes.spots import spot
from quietus_client.tui.styled_text import ASH, GREEN, PAPER, fitted, spaced, styled
from quietus_core.game import Role, View

_SPACE_WIDTH = 13


def estate(game: View, role: Role, *, own: bool) -> list[Text]:
    """Only the spaces of one's `own` can be chosen."""
    if not (spaces := game["houses"][role].get("estate")):
        return []
    rows = []
    for row in ("top", "middle", "bottom"):
        cells = (
            spot(f"action:{at}" if own else f"estate:{role} {at}", _space(game, role, at, spaces))
            for at in game["legend"]["grid"]["estate"][row]
        )
        rows.append(spaced(cells, " "))
    return rows


def _space(game: View, role: Role, at: str, spaces: View) -> Text:
    held, legend = spaces[at], game["legend"]
    title = legend["actions"][at]["title"]
    if tile := legend["tiles"].get(held.get("tile")):
        shown = styled(fitted((tile["title"], ASH), 9), *(shapes.roof(r) for r in tile["roofs"]))
        shown.stylize_before(f"on {shapes.GROUND}")
        return shown
    if "die" in held:
        return fitted(styled(shapes.die(game, role, held["die"]), " ", (title, ASH)), _SPACE_WIDTH)
    if "helper" in held:
        return fitted((f"helper: {title}", ASH), _SPACE_WIDTH)
    return fitted((title, f"bold {PAPER}"), _SPACE_WIDTH)


def supply(game: View, role: Role, kind: str, *, own: bool) -> Text:
    """Its dice of one kind, or its helpers."""
    house = game["houses"][role]
    if kind == "helper":
        pieces = [(f"helper:{n}", f"[{n}]") for n in house.get("helpers", ())]
    else:
        dice = (die for die in house["supply"] if die["kind"] == kind)
        pieces = [(f"die:{die['name']}", f"{kind[0]}{die['level']}") for die in dice]
    style = f"bold {shapes.colour(game, role)}"
    shown = [spot(name, (text, style)) if own else (text, style) for name, text in pieces]
    return styled((f"{kind.title()}s ", ASH), spaced(shown, " ")) if pieces else styled()


def supplies(game: View, role: Role, *, own: bool) -> list[Text]:
    kinds = ("citizen", "hoplite", "helper")
    return [line for kind in kinds if (line := supply(game, role, kind, own=own))]


def contract_line(game: View, name: str, *, brief: bool = False) -> Text:
    card = game["legend"]["contracts"][name]
    face = spot(f"contract:{name}", shapes.contract(game, name))
    return face if brief else styled(face, (f" {card['colour']:<7}", ASH), card["reward"])


def hand(game: View, role: Role, *, brief: bool = False) -> list[Text]:
    lines = []
    for name in game["hands"].get(role, ()):
        lacking = game["lacking"].get(role, {}).get(name)
        state = styled(("need ", ASH), shapes.amounts(lacking)) if lacking else ("ready", GREEN)
        reward = "" if brief else game["legend"]["contracts"][name]["reward"]
        face = contract_line(game, name, brief=True)
        lines.append(spaced([face, fitted(state, 13), reward], " "))
    return lines


def heroes(game: View, role: Role) -> Text:
    posts = sorted(game["heroes"].items())
    return spaced(
        spot(f"hero:{name}", f"{game['legend']['heroes'][name]['title']} ({post['at']})")
        for name, post in posts
        if post.get("owner") == role and post["at"]
    )


def holdings(view: View, role: Role, *, own: bool) -> list[Text]:
    """All that the house has outside the city."""
    game = view["game"]
    house = game["houses"][role]
    facts = [shapes.house(view, role), shapes.purse(game, role)]
    if "hand" in house:
        facts.append(styled((f"{house['hand']} in hand", ASH)))
    facts.append(styled((f"{len(house['fulfilled'])} fulfilled", ASH)))
    rows = [spaced(facts), *estate(game, role, own=own)]
    if "estate" not in house:
        solo = game["antigone"]
        destiny = game["legend"]["altars"][solo["destiny"]]["title"]
        built = sum(house["cleared"].values())
        rows.append(styled(f"Destiny: {destiny}. {solo['deck']} cards left. Built: {built}."))
        rows.append(spaced(spot(f"challenge:{name}", name) for name in solo["challenges"]))
    rows += [spaced(supplies(game, role, own=own), "  "), heroes(game, role)]
    return [row for row in rows if row]
