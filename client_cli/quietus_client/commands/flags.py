"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quietus_client.default_game import DEFAULT_GAME

TableLink = Annotated[str, Argument(metavar="LINK", help="The table's link, with its #CODE.")]
ServerLink = Annotated[str, Argument(metavar="URL", help="The link that `quietus serve` printed.")]
GameName = Annotated[str, Option("--game", metavar="NAME", help="Any installed game.")]
AnyGame = Annotated[
    str | None,
    Option("--game", metavar="NAME", show_default=DEFAULT_GAME, help="Any installed game."),
]
Cards = Annotated[
    list[Path] | None,
    Option("--cards", metavar="DIR", help="Add a folder or file of your own cards. Repeatable."),
]
Mission = Annotated[
    str | None,
    Option("--mission", metavar="NAME|FILE", help="A shipped mission, daily, generated or a file."),
]
Difficulty = Annotated[
    str | None, Option("--difficulty", metavar="LEVEL", help="easy, standard, hard or nightmare.")
]
Seed = Annotated[
    str | None,
    Option("--seed", metavar="TEXT", help="Fix the dice. Whoever knows it can foresee them."),
]
GameOptions = Annotated[
    list[str] | None,
    Option("--option", metavar="KEY=VALUE", help="A game option; KEY=@FILE reads a file."),
]
Roles = Annotated[
    str | None, Option("--as", metavar="ROLE,ROLE", help="The roles to take, or all.")
]
BotName = Annotated[
    str | None,
    Option(
        "--bot",
        metavar="NAME|MODULE:CLASS",
        help="One of the game's bots, or your own.",
        show_default="the game's best",
    ),
]
Name = Annotated[
    str | None, Option("--name", metavar="TEXT", envvar="QUIETUS_NAME", help="What to call you.")
]
Profile = Annotated[
    str | None,
    Option(
        "--profile",
        metavar="TEXT",
        envvar="QUIETUS_PROFILE",
        help="Each profile is a different player, remembered on this machine.",
    ),
]
Key = Annotated[
    str | None,
    Option(
        "--key",
        metavar="TEXT",
        envvar="QUIETUS_KEY",
        help="The club's key, for opening tables. It is remembered for the server.",
    ),
]
Plain = Annotated[
    bool,
    Option("--plain", envvar="QUIETUS_PLAIN", help="Line by line, for screen readers and pipes."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
