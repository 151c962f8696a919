"""Which bot plays which role, and which roles are rivals."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct

from quietus_client.bots.parameters import split_parameters
from quietus_client.failure import Failure
from quietus_core.files import unknown
from quietus_core.game import Role, RoleInfo

Roles = Mapping[Role, RoleInfo]


def sides_of(roles: Roles) -> dict[str, list[Role]]:
    """Each team's roles; or, in a game without teams, each player's role by itself."""
    teams: dict[str, list[Role]] = {}
    for name, role in roles.items():
        if role.team:
            teams.setdefault(role.team, []).append(name)
    return teams or {name: [name] for name, role in roles.items() if not role.restricted}


class Lineup(Struct, frozen=True):
    """`bot` plays every role that is not `named`."""

    bot: str
    named: dict[Role, str] = {}

    @classmethod
    def parse(cls, flags: Iterable[str], default: str, roles: Roles) -> Self:
        """From the values of `--bot`, each `NAME` or `ROLE=NAME`. The last for a role holds."""
        bot, named, playable = default, {}, [name for name, role in roles.items() if role.bots]
        for flag in flags:
            head, assignments = split_parameters(flag)
            role, equals, name = (part.strip() for part in head.partition("="))
            if not equals:
                bot = ",".join([role or default, *assignments])
            elif role.lower() not in playable:
                raise Failure(f"--bot: {unknown(role.lower(), 'role for a bot called', playable)}")
            elif not name:
                raise Failure(f"--bot {role}= needs the name of a bot after the = sign.")
            else:
                named[role.lower()] = ",".join([name, *assignments])
        return cls(bot, named)

    def of(self, role: Role) -> str:
        return self.named.get(role, self.bot)

    def flags(self) -> str:
        """As it would be typed."""
        values = [self.bot, *(f"{role}={bot}" for role, bot in self.named.items())]
        return " ".join(f"--bot {shlex.quote(value)}" for value in values)

    def label(self) -> str:
        """For a report's heading."""
        return ", ".join([self.bot, *(f"{role}={bot}" for role, bot in self.named.items())])

    def replaced_by(self, bot: str) -> "Lineup":
        """With this bot in the named roles, or in all if none is named."""
        return Lineup(self.bot, dict.fromkeys(self.named, bot)) if self.named else Lineup(bot)

    def side(self, roles: Roles, places: int) -> str:
        """The first side with a named bot, or else the first of all, after a rotation."""
        sides = sides_of(roles)
        named = (n for n, members in enumerate(sides.values()) if self.named.keys() & members)
        return list(sides)[(next(named, 0) + places) % len(sides)] if sides else ""

    def rotated(self, roles: Roles, places: int) -> "Lineup":
        """Each side's bots, moved so many sides down the table."""
        sides = list(sides_of(roles).values())
        named = {role: bot for role, bot in self.named.items() if not any(role in s for s in sides)}
        for number, source in enumerate(sides):
            for place, role in enumerate(sides[(number + places) % len(sides)]):
                if (before := source[min(place, len(source) - 1)]) in self.named:
                    named[role] = self.named[before]
        return Lineup(self.bot, named)


def to_compare(lineup: Lineup, against: str | None, roles: Roles, *, rotate: bool) -> list[Lineup]:
    """The line-ups that each play every seed."""
    if not rotate or lineup.named:
        return [lineup, lineup.replaced_by(against)] if against else [lineup]
    sides = list(sides_of(roles).values())
    if not against or len(sides) < 2:
        raise Failure("--rotate needs two bots at the table: add --bot ROLE=NAME or --against BOT.")
    # Rotating one bot's games against itself would change nothing, so the two meet.
    return [Lineup(lineup.bot, {role: against for side in sides[1:] for role in side})]
