"""The Archaeological Site's secret table: how it is written, edited and rolled on.

Everyone learns what an excavation did. The referee alone learns the face that did it.
"""

from collections.abc import Callable

from quietus_core.campaign.rules.hexes import neutralise
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import Plan, Verb, illegal, one_of, referee_in
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import REFEREE, TEAM, WAIVERS
from quietus_core.game import Refused, Role

_FACES = ("1", "2", "3", "4", "5", "6")
_MAX_POINTS = 9
_SECRET = frozenset({REFEREE})

EFFECTS = {
    "bombard": "The team may turn any hex that is not special neutral.",
    "collapse": "A random plain hex of the team's turns neutral.",
    "nothing": "Nothing happens.",
    **{f"points {n}": f"The team gets {n} CP next turn." for n in range(1, _MAX_POINTS + 1)},
    **{f"waiver {name}": f"The team gets a {WAIVERS[name]} next turn." for name in WAIVERS},
}
_GRAMMAR = (
    f"Choose from: bombard, collapse, nothing, points 1 to points {_MAX_POINTS}, "
    "waiver beachhead, waiver capture."
)


def read_table(source: object) -> list[str]:
    """Six effects, from a list or from text with commas, or `Refused`."""
    entries = source.split(",") if isinstance(source, str) else source
    if not isinstance(entries, list) or len(entries) != len(_FACES):
        raise Refused("bad_request", "The option 'site' needs six effects, separated by commas.")
    table = [" ".join(str(entry).lower().split()) for entry in entries]
    for face, effect in enumerate(table, 1):
        if effect not in EFFECTS:
            why = f"Effect {face} of the option 'site' is unknown. {_GRAMMAR}"
            raise Refused("bad_request", why)
    return table


def excavate(play: Play, side: str, at: str) -> None:
    face = play.dice.roll()
    effect = play.state.site[face - 1]
    play.tell(
        "site_rolled",
        "The Site's die is rolled in secret.",
        audience=_SECRET,
        secret=f"The Site's die shows {face}. {EFFECTS[effect]}",
        dice=[face],
        effect=effect,
    )

    def find(what: str) -> None:
        text = f"{TEAM[side]} excavates the Archaeological Site, and {what}."
        play.tell("excavated", text, irreversible=True, side=side, hex=at)

    _take_effect(play, side, effect, find)


def _take_effect(play: Play, side: str, effect: str, find: Callable[[str], None]) -> None:
    state, team = play.state, play.state.teams[side]
    match effect.split():
        case ["points", points]:
            team.next_points += int(points)
            find(f"gains {points} CP for the next turn")
        case ["waiver", waiver]:
            team.next_waivers = [*team.next_waivers, waiver]
            find(f"gains a {WAIVERS[waiver]} for the next turn")
        case ["bombard"]:
            state.must_aim = True
            find("wakes a weapon that it may aim")
        case ["collapse"] if plains := state.held(side, "plain"):
            find("the ground gives way")
            neutralise(play, play.pick(plains))
        case _:
            find("digs in vain")


def _edit(state: State, role: Role, face: str, *words: str) -> Plan:
    index, effect = _FACES.index(one_of(face, _FACES, "a face of the die")), " ".join(words)
    if effect not in EFFECTS:
        raise illegal(f"That is not an effect. {_GRAMMAR}")

    def carry_out(play: Play) -> None:
        play.state.site = [*state.site[:index], effect, *state.site[index + 1 :]]
        play.tell(
            "site_edited",
            "The referee edits the Site's table.",
            audience=_SECRET,
            secret=f"The Site's face {face} now reads: {EFFECTS[effect]}",
            face=index + 1,
            effect=effect,
        )

    return Plan(f"Edit the Site's face {face}", {}, carry_out)


VERBS = (Verb("site FACE EFFECT [EFFECT...]", referee_in(), lambda state, role: (), _edit),)
