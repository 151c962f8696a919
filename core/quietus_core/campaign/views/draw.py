"""Draws a view, or the lobby's preview, as plain text. It reads nothing but the view."""

from string import ascii_lowercase

from quietus_core.game import View

_SIDES = ("imperium", "chaos")
_BRACKETS = {"imperium": ("[", "]"), "chaos": ("<", ">"), "neutral": ("(", ")")}
_CELL = 8
_WIDTH = 78


def draw_view(view: View) -> str:
    """The map and its key; for a game in progress also the teams, battles and standings."""
    sections = [[_title(view)], _map(view), _key(view)]
    if "teams" in view:
        sections += [_team(view, side) for side in _SIDES]
        sections += [_battles(view), _history(view)]
        sections.append(view["status"].replace("; ", ";\n  ").splitlines())
    return "\n\n".join("\n".join(map(str.rstrip, lines)) for lines in sections if lines)


def draw_secrets(view: View) -> str:
    """The Site's table and any mission's invite, as far as the view has them."""
    return "\n".join(_secrets(view)) if "teams" in view else ""


def _title(view: View) -> str:
    name = view["map"]["name"]
    if "turn" not in view:
        return f"{name}: {len(view['hexes'])} hexes"
    return f"{name}, turn {view['turn']} of {view['turns']}: {view['phase_label']}"


def _map(view: View) -> list[str]:
    """Each hex is its name above its owner's brackets, since columns zigzag."""
    lines = []
    for row in range(view["map"]["rows"]):
        names = [f"{letter}{row + 1}" for letter in ascii_lowercase[: view["map"]["columns"]]]
        indent = " " * (_CELL // 2 * (row % 2))
        labels = (f" {at}" if at in view["hexes"] else "" for at in names)
        lines.append(indent + "".join(label.ljust(_CELL) for label in labels))
        lines.append(indent + "".join(_cell(view, at).ljust(_CELL) for at in names))
    return lines


def _cell(view: View, at: str) -> str:
    if (place := view["hexes"].get(at)) is None:
        return ""
    legend = view["legend"]
    left, right = _BRACKETS[place["owner"]]
    terrain = legend["terrains"][place["terrain"]]["symbol"]
    building = legend["buildings"][place["building"]]["symbol"] if "building" in place else " "
    return f"{left}{terrain}{building}{'@' if 'character' in place else ' '}{right}"


def _key(view: View) -> list[str]:
    legend, places = view["legend"], view["hexes"].values()
    entries = [f"{a} {b} {legend['owners'][owner]['label']}" for owner, (a, b) in _BRACKETS.items()]
    for field, group in (("terrain", "terrains"), ("building", "buildings")):
        shown = sorted({place[field] for place in places if field in place})
        entries += ["{symbol} {label}".format_map(legend[group][name]) for name in shown]
    if any("character" in place for place in places):
        entries.append("@ Character")
    lines = [""]
    for entry in entries:
        if len(lines[-1]) + len(entry) > _WIDTH:
            lines.append("")
        lines[-1] += f"{entry}   "
    return lines


def _team(view: View, side: str) -> list[str]:
    team, legend = view["teams"][side], view["legend"]
    character, income = team["character"], team["income"]
    trait = legend["traits"].get(character.get("trait"), {"label": "Trait not chosen"})["label"]
    where = f"on {character['hex']}" if "hex" in character else character["status"]
    lines = [
        "{name}: power {power}, hexes {hexes}, battles won {wins}".format_map(team),
        f"  Character: {trait}, {where}",
    ]
    if income["items"]:
        items = ", ".join("{label} {points}".format_map(item) for item in income["items"])
        lines.append(
            f"  Income{'' if income['counted'] else ' so far'}: {income['total']} ({items})"
        )
    if view["phase"] == "conquest":
        waivers = sorted(team["waivers"].items())
        extras = [f"{legend['waivers'][name]['label']} x{n}" for name, n in waivers if n]
        extras += ["Conqueror"] if team["conqueror_ready"] else []
        extras += [f"Spaceport {at}" for at in team["spaceports"]]
        lines.append("  To spend: " + ", ".join([f"{team['points']} CP", *extras]))
    for role, player in sorted(view["players"].items(), key=lambda entry: entry[1]["order"]):
        if player["side"] == side:
            record = "won {wins}, drawn {draws}, lost {losses}".format_map(player)
            command = ", in command" if role == team["commander"] else ""
            army = player.get("army_label", "no army yet")
            lines.append(f"  {player['name']} [{role}]: {army}; {record}{command}")
    return lines


def _battles(view: View) -> list[str]:
    def name(pair: View, side: str) -> str:
        return str(view["players"][pair[side]]["name"])

    def versus(pair: View) -> str:
        return " v ".join(name(pair, side) for side in _SIDES)

    lines = [f"Paired: {versus(pair)}" for pair in view["pairings"]]
    for key, battle in sorted(view["battles"].items(), key=lambda entry: entry[1]["number"]):
        if battle["turn"] != view["turn"]:
            continue
        players, results = battle["players"], view["legend"]["results"]
        lines += [f"{key}: {versus(players)}, {battle['scenario_label']}", f"  {battle['text']}"]
        if "result" not in battle:
            lines += [
                f"  {name(players, side)} reports: {results[report]['label']}"
                for side, report in sorted(battle["reports"].items())
            ]
    return lines


def _history(view: View) -> list[str]:
    turns = sorted(view["history"], key=int)
    rows = [["Power", *("start" if turn == "0" else f"T{turn}" for turn in turns)]]
    for side in _SIDES:
        powers = (str(view["history"][turn][side]["power"]) for turn in turns)
        rows.append([view["teams"][side]["name"], *powers])
    return [label.ljust(9) + "".join(cell.rjust(6) for cell in cells) for label, *cells in rows]


def _secrets(view: View) -> list[str]:
    battles = sorted(view["battles"].items())
    lines = [
        f"Invite to {key}: {battle['invite']}" for key, battle in battles if "invite" in battle
    ]
    if "site" in view:
        faces = enumerate(view["site"]["table"], 1)
        lines += ["Archaeological Site (secret)", *(f"  {n}: {face['text']}" for n, face in faces)]
    return lines
