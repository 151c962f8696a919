"""Sorts a role's choices into menus, each about one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from quietus_client.games.campaign import reports
from quietus_client.games.campaign.event_text import named, who
from quietus_client.tui import seating
from quietus_client.tui.screens.dialogs import Entry
from quietus_client.tui.styled_text import AMBER, ASH, HEADING, Part, lines, spaced, styled
from quietus_core.game import Choice, Role, View

ON_THE_MAP = ("place", "conquer", "build", "bombard")


@dataclass(frozen=True)
class Topic:
    """A menu of choices and further menus. It is `due` if the game waits for it."""

    title: Text
    role: Role
    items: Sequence["Choice | Topic"]
    due: bool = False
    notes: Sequence[Part] = ()

    def heading(self, view: View) -> Text:
        actor = (f"As {actor_name(view, self.role)}", ASH)
        return lines([self.title, *self.notes, actor])

    def entries(self, view: View) -> list[Entry["Choice | Topic"]]:
        return [
            Entry(item.line() if isinstance(item, Topic) else _worded(view, item), item)
            for item in self.items
        ]

    def line(self) -> Text:
        return styled(("! " if self.due else "", f"bold {AMBER}"), self.title.plain, " …")


def actor_name(view: View, role: Role) -> str:
    return who(view, role) if role in view["game"]["players"] else seating.label(view, role)


def _worded(view: View, choice: Choice) -> Text:
    data, legend = choice.data, view["game"]["legend"]
    match data["kind"]:
        case "army":
            return styled(data["army_label"])
        case "trait":
            return _explained(choice.label, data["help"])
        case "scenario":
            return _explained(legend["scenarios"][data["scenario"]]["label"], data["help"])
        case "report" | "settle":
            verb = "Report" if data["kind"] == "report" else "Rule"
            return styled((f"{verb}: ", ASH), legend["results"][data["result"]]["label"])
        case "pair":
            return reports.versus(view, dict(data))
        case "unpair":
            return styled("Call off ", reports.versus(view, dict(data)))
        case "conquer":
            return styled("Conquer for ", reports.price(dict(data)))
        case "build":
            building = legend["buildings"][data["building"]]
            return _explained(f"{building['label']} for {data['price']} CP", building["help"])
        case "dispute":
            return styled("Dispute the report, and call the referee")
    return styled(named(choice.label, view))


def dispute_warning(view: View) -> str:
    table = view["table"]
    if table["players"].get(table["seats"].get("referee"), {}).get("bot"):
        return "Dispute the report? The referee is a bot, so the dice will decide the battle."
    return "Dispute the report? The referee will then decide the battle."


def _explained(label: str, help: str) -> Text:
    return lines([label, (f"  {help}", ASH)])


def titled(title: str) -> Text:
    return styled((title, HEADING))


def of_kind(choices: Sequence[Choice], *kinds: str, **wanted: str) -> list[Choice]:
    """The choices of these kinds, in that order, whose data has the wanted values."""
    return [
        choice
        for kind in kinds
        for choice in choices
        if choice.data["kind"] == kind and wanted.items() <= choice.data.items()
    ]


def topics(view: View, role: Role, choices: Sequence[Choice]) -> list[Topic]:
    """All that a role can decide away from the map."""
    found = [*_muster(view, role, choices), *_war(view, role, choices), *_desk(view, role, choices)]
    return [topic for topic in found if topic.items]


def _muster(view: View, role: Role, choices: Sequence[Choice]) -> Iterator[Topic]:
    yield Topic(titled("Choose your character's trait"), role, of_kind(choices, "trait"), True)
    for player, details in sorted(view["game"]["players"].items(), key=lambda e: e[1]["order"]):
        verb = "Change the" if "army" in details else "Choose an"
        title = titled(f"{verb} army for {who(view, player)}")
        due = player == role and "army" not in details
        yield Topic(title, role, of_kind(choices, "army", player=player), due)


def _war(view: View, role: Role, choices: Sequence[Choice]) -> Iterator[Topic]:
    game = view["game"]
    pairing: list[Choice | Topic] = [*of_kind(choices, "autopair", "announce")]
    for player in dict.fromkeys(choice.data["imperium"] for choice in of_kind(choices, "pair")):
        title = titled(f"Pick an opponent for {who(view, player)}")
        pairing.append(Topic(title, role, of_kind(choices, "pair", imperium=player)))
    yield Topic(titled("Pair the players"), role, [*pairing, *of_kind(choices, "unpair")], True)

    if scenarios := _by_battle(view, role, choices, "scenario"):
        title = titled("Give a battle a special scenario")
        yield Topic(title, role, [*scenarios, *of_kind(choices, "pass")], True)
    yield from _by_battle(view, role, choices, "confirm", "dispute", "report", "refer", "finish")
    results: list[Choice | Topic] = [*of_kind(choices, "tally")]
    results += _by_battle(view, role, choices, "settle", "roll")
    yield Topic(titled("Settle or correct the results"), role, results, role in game["awaited"])


def _by_battle(view: View, role: Role, choices: Sequence[Choice], *kinds: str) -> list[Topic]:
    found = []
    for key in dict.fromkeys(choice.data["battle"] for choice in of_kind(choices, *kinds)):
        battle = view["game"]["battles"][key]
        title = styled(
            (f"Battle {battle['number']}: ", HEADING), reports.versus(view, battle["players"])
        )
        notes = [battle["text"]] if "result" in battle else list(reports.reported(view, battle))
        items = of_kind(choices, *kinds, battle=key)
        heading = spaced([title, "disputed" if battle["status"] == "disputed" else ""])
        found.append(Topic(heading, role, items, role in battle["awaited"], notes))
    return sorted(found, key=lambda topic: not topic.due)


def _desk(view: View, role: Role, choices: Sequence[Choice]) -> Iterator[Topic]:
    yield Topic(titled("Move a player to the other side"), role, of_kind(choices, "transfer"))
    yield Topic(titled("Replace a commander"), role, of_kind(choices, "appoint"))
    if role == "referee" and (site := view["game"].get("site")):
        faces = [
            Topic(titled(f"On a {face}: {now['text']}"), role, _effects(site, face))
            for face, now in enumerate(site["table"], 1)
        ]
        yield Topic(titled("The Archaeological Site's secret table"), role, faces)


def _effects(site: View, face: int) -> list[Choice]:
    return [
        Choice(f"site {face} {each['effect']}", each["text"], {"kind": "site"})
        for each in site["effects"]
    ]
