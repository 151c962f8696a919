"""Who is whose rival."""

from quietus_core.game import Role
from quietus_server.table.info import TableInfo


def is_rival(info: TableInfo, player: str, role: Role) -> bool:
    """Whether the player plays for a team that the role is not in.

    Someone who is in no team now is judged by the roles held before, so that standing up for a
    moment changes nothing.
    """
    teams = _teams(info, info.held_by(player) + info.kept_for(player))
    return bool((teams or _teams(info, info.played.get(player, []))) - {info.roles[role].team})


def rivals_of(info: TableInfo, player: str) -> set[str]:
    """The other players who own a role of which this one is a rival."""
    roles = [role for role in info.roles if role not in info.served]
    owners = {info.owner(role) for role in roles if is_rival(info, player, role)}
    return {owner for owner in owners if owner and owner != player}


def could_wrong(info: TableInfo, player: str, role: Role) -> bool:
    """Whether the player is the role's rival in a running game that someone else has played."""
    others = any(
        other != player and not set(roles) <= set(info.served)
        for other, roles in info.played.items()
    )
    return info.status == "playing" and others and is_rival(info, player, role)


def _teams(info: TableInfo, roles: list[Role]) -> set[str]:
    return {info.roles[role].team for role in roles} - {""}
