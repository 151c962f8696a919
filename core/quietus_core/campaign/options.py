"""What a host may ask for, and the roles that follow from it."""

import tomllib

import msgspec

from quietus_core.campaign.config import Config, shipped
from quietus_core.campaign.map.mapfile import read_map
from quietus_core.campaign.rules.site import read_table
from quietus_core.campaign.state import player_name
from quietus_core.campaign.terms import ADJECTIVE, CHAOS, IMPERIUM, REFEREE, SIDES, STEWARD, TEAM
from quietus_core.files import quoted
from quietus_core.game import Option, Options, Refused, Role, RoleInfo

MAX_PLAYERS = 12

_MODES = {
    "reported": "Fought with miniatures and reported",
    "played": "Played here as assassins' missions",
    "rolled": "Rolled with dice",
}
_BATTLES = Option(
    "battles",
    "Battles",
    "Where the battles' results come from.",
    "choice",
    default="reported",
    choices=tuple(_MODES.items()),
)
_MISSION = Option(
    "mission",
    "Mission",
    "For battles played here: the fortress that the Imperial player infiltrates.",
    "choice",
    default="standard",
    choices=(
        ("standard", "The Hollow Basilica"),
        ("causeway", "The Widow's Causeway"),
        ("warrens", "The Warrens"),
        ("kennels", "The Kennels"),
        ("tutorial", "First Contract, the tutorial"),
        ("daily", "Today's fortress"),
        ("generated", "A new fortress for each battle"),
    ),
)
_DIFFICULTY = Option(
    "difficulty",
    "Difficulty",
    "For battles played here: a harder mission favours Chaos.",
    "choice",
    default="standard",
    choices=tuple((name, name.title()) for name in ("easy", "standard", "hard", "nightmare")),
)
_PLAYERS = Option(
    "players",
    "Players a side",
    "Each player fights one battle a turn.",
    "number",
    default=2,
    bounds=(1, MAX_PLAYERS),
)
_CHAOS_PLAYERS = Option(
    "chaos_players",
    "Chaos players",
    "For uneven teams. With 0, Chaos has as many players as the Imperium.",
    "number",
    default=0,
    bounds=(0, MAX_PLAYERS),
)
OPTIONS = (
    _BATTLES,
    _MISSION,
    _DIFFICULTY,
    _PLAYERS,
    _CHAOS_PLAYERS,
    Option("map", "Map", "A map of your own, as a TOML file. The default is Noctis Prime.", "file"),
    Option(
        "site",
        "Archaeological Site",
        "The referee's secret: six effects, separated by commas. Leave it empty for the "
        "standard ones, which the referee can edit during play.",
        "text",
        secret=True,
    ),
)


def resolve(asked: Options) -> Config:
    """The config of a new table, or `Refused`. An empty option counts as left out."""
    names = [option.name for option in OPTIONS]
    for name in asked:
        if name not in names:
            raise Refused(
                "bad_request",
                f"The campaign has no option {quoted(name)}. It has: {', '.join(names)}.",
            )
    given = {name: value for name, value in asked.items() if value not in ("", None)}

    players = _number(_PLAYERS, given)
    config = tomllib.loads(shipped("config.toml"))
    config |= {
        "battles": _choice(_BATTLES, given),
        "missions": config["missions"]
        | {"mission": _mission(given), "difficulty": _choice(_DIFFICULTY, given)},
        "players": {IMPERIUM: players, CHAOS: _number(_CHAOS_PLAYERS, given) or players},
        "map": msgspec.to_builtins(read_map(given.get("map", shipped("noctis-prime.toml")))),
        "site": read_table(given.get("site", config["site"])),
    }
    return msgspec.convert(config, Config)


def _choice(option: Option, given: Options) -> str:
    word, known = str(given.get(option.name, option.default)).strip().lower(), dict(option.choices)
    if word not in known:
        raise Refused("bad_request", f"The option {option.name!r} is one of: {', '.join(known)}.")
    return word


def _mission(given: Options) -> str:
    """The command line adds a seed to `generated`, but here each battle has its own."""
    if str(given.get("mission")).strip().lower().startswith("generated:"):
        return "generated"
    return _choice(_MISSION, given)


def _number(option: Option, given: Options) -> int:
    assert option.bounds
    low, high = option.bounds
    text = str(given.get(option.name, option.default)).strip()
    if text not in map(str, range(low, high + 1)):
        raise Refused(
            "bad_request", f"The option {option.name!r} is a whole number from {low} to {high}."
        )
    return int(text)


def roles(config: Config) -> dict[Role, RoleInfo]:
    played = config.battles == "played"
    found = {}
    for side in SIDES:
        found[side] = RoleInfo(
            f"{ADJECTIVE[side]} commander",
            f"Takes the campaign actions of {TEAM[side]}.",
            team=side,
        )
        for role in config.roles_of(side):
            found[role] = RoleInfo(
                player_name(role, side),
                f"Leads an army of {TEAM[side]} in its battles.",
                # The invite to a mission is for its player alone.
                private=played and side == IMPERIUM,
                team=side,
            )
    found[REFEREE] = RoleInfo(
        "Referee",
        "Pairs the battles, settles disputes and keeps the Archaeological Site's secret.",
        restricted=True,
        private=True,
    )
    if played:
        found[STEWARD] = RoleInfo(
            "Steward",
            "Opens a mission for each battle and reports how it ended.",
            restricted=True,
            private=True,
            bots=False,
        )
    return found
