"""A view as plain text."""

from textwrap import wrap

from quietus_core.game import View
from quietus_core.thebes.views.questions import gate_lines
from quietus_core.thebes.views.words import amounts

_WIDTH = 79
_ROOFS = {"purple": "p", "orange": "o", "green": "g", "gold": "*", "": "-"}
_KEY = (
    "Roofs: p purple, o orange, g green, * gold. Houses go by their initials: Lc2 is Lion's "
    "citizen of level 2, Lh3 a hoplite, @L its archon, and (L) marks its tile."
)


def draw(view: View) -> str:
    if "city" not in view:
        return ""
    lines = [_headline(view), "", *_city(view), *wrap(_KEY, _WIDTH), ""]
    parts = [*gate_lines(view), *_fate(view), "", *_shared(view)]
    for role in view["order"]:
        parts += ["", *_house(view, role)]
    for guide in filter(None, view.get("guide", {}).values()):
        parts += ["", f"{guide['title']}. {guide['text']}", f"Try: {guide['advice']['command']}"]
    for part in parts:
        lines += wrap(part, _WIDTH, subsequent_indent="    ") or [""]
    return "\n".join(line.rstrip() for line in lines)


def _title(view: View, role: str) -> str:
    return str(view["legend"]["houses"][role]["title"])


def _headline(view: View) -> str:
    if "step" not in view:
        return f"The game is over. {_title(view, view['ranking'][0])} wins."
    step = view["step"]
    where = f"Round {view['round']} of {view['rounds']}. {_title(view, step['role'])}"
    return "\n".join(wrap(f"{where}: {step['heading']}. {step['text']}", _WIDTH))


def _on(view: View, space: str) -> str:
    if die := view["city"]["dice"].get(space):
        return f"{_title(view, die['owner'])[0]}{die['kind'][0]}{die['level']}"
    return "Hae" if view["heroes"].get("haemon", {}).get("at") == space else "."


def _cell(view: View, cell: str) -> list[str]:
    if (tile := view["city"]["tiles"].get(cell)) is None:
        name = "Amphion" if view["heroes"].get("amphion", {}).get("at") == cell else cell
        return [" " * 13, name.center(13), " " * 13]
    north, east, south, west = (_ROOFS[roof] for roof in tile["roofs"])
    owner = f"({_title(view, tile['owner'])[0]})" if "owner" in tile else ""
    here = (role for role, house in view["houses"].items() if house["archon"] == cell)
    archon = "".join(f"@{_title(view, role)[0]}" for role in here)
    title = view["legend"]["tiles"][tile["kind"]]["title"]
    return [
        f"+{cell:-<5}{north}{owner:->5}+",
        f"{west.replace('-', '|')}{title:^11}{east.replace('-', '|')}",
        f"+{archon:-<5}{south}-----+",
    ]


def _gate(view: View, row: int) -> str:
    gate = view["gates"][str(row)]
    if gate["status"] == "held":
        return _title(view, gate["holder"])
    return {"threatened": f"! round {gate.get('round')}", "fallen": "fallen"}.get(
        gate["status"], ""
    )


def _city(view: View) -> list[str]:
    columns, rows = view["legend"]["grid"]["columns"], view["legend"]["grid"]["rows"]
    lines = []
    for row in rows:
        band = ["", "", ""]
        for column, right in zip(columns, [*columns[1:], ""], strict=True):
            gap = _on(view, f"{column}{row}-{right}{row}") if right else ""
            for n, text in enumerate(_cell(view, f"{column}{row}")):
                band[n] += text + (gap if n == 1 else "").center(5 if right else 1)
        band[1] += _gate(view, row)
        lines += [line for line in band if line.strip()]
        if row != rows[-1]:
            below = (_on(view, f"{column}{row}-{column}{row + 1}") for column in columns)
            lines.append("     ".join(each.center(13) for each in below))
    return lines


def _fate(view: View) -> list[str]:
    lines = []
    for number in range(view["round"], view["rounds"] + 1):
        if tile := view["legend"]["prosperity"].get(view["fate"][str(number)].get("tile")):
            lines.append(f"Round {number}, {tile['title']}: {tile['help']}")
    return lines


def _contract(view: View, name: str) -> str:
    contract = view["legend"]["contracts"][name]
    goods = amounts({good: contract["goods"].count(good) for good in contract["goods"]})
    return f"  {name}: {goods} for {contract['vp']} VP. {contract['reward']}"


def _shared(view: View) -> list[str]:
    lines = [f"Contracts ({view['contracts']['deck']} in the deck):"]
    lines += [_contract(view, name) for name in view["contracts"]["display"] if name]
    lines.append("Council:")
    for number, monument in sorted(view["council"].items()):
        seats = (
            f"{seat['rate']} VP {_title(view, seat['owner']) if 'owner' in seat else 'free'}"
            for seat in monument["seats"]
        )
        tiles = ", ".join(_title(view, role) for role in monument["councillors"])
        unrest = f". Unrest{tiles and ': '}{tiles}" if monument["unrest"] else ""
        help = view["legend"]["monuments"][monument["tile"]]["help"]
        lines.append(f"  {number}. {help} {', '.join(seats)}{unrest}")
    free = sorted(name.title() for name, post in view["heroes"].items() if not post)
    return [*lines, f"Heroes: {', '.join(free) or 'none left'}"]


def _estate_space(view: View, space: str, held: View) -> str:
    if "tile" in held:
        return f"[{view['legend']['tiles'][held['tile']]['title']}]"
    filled = f"c{held['die']['level']}" if "die" in held else "helper" if held else ""
    return f"{view['legend']['actions'][space]['title']} {filled and f'<{filled}>'}"


def _house(view: View, role: str) -> list[str]:
    house, score = view["houses"][role], view["scores"][role]
    altars = ", ".join(f"{name.title()} {n}" for name, n in sorted(house["altars"].items()))
    lines = [
        f"{_title(view, role)} ({role}): {score['vp']} VP, {score['total']} if the game ended now",
        f"  {altars}. Contracts fulfilled: {len(house['fulfilled'])}",
        f"  Supply: {' '.join(die['name'] for die in house['supply']) or 'empty'}",
    ]
    if "estate" not in house:
        return [*lines, f"  Destiny: {view['antigone']['destiny'].title()}"]
    things = [amounts(house["purse"]) or "No goods", f"{house['hand']} in hand"]
    things += [f"helper of strength {strength}" for strength in house["helpers"]]
    posts = sorted(view["heroes"].items())
    things += [f"{n.title()} ({p['at']})" for n, p in posts if p.get("owner") == role and p["at"]]
    lines.append(f"  {'; '.join(things)}")
    for row in ("top", "middle", "bottom"):
        spaces = view["legend"]["grid"]["estate"][row]
        texts = (f"{_estate_space(view, at, house['estate'][at]):<17}" for at in spaces)
        lines.append(f"  {row:<7}{''.join(texts)}")
    return lines + [_contract(view, name) for name in view["hands"].get(role, ())]
