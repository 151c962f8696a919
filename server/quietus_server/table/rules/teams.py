"""Who is whose rival."""

from quietus_core.game import Role
from quietus_server.table.info import Lobby


def is_rival(lobby: Lobby, player: str, role: Role) -> bool:
    """Whether the player plays for a team that the role is not in.

    Someone who is in no team now is judged by the roles held before, so that standing up for a
    moment changes nothing.
    """
    teams = _teams(lobby, lobby.held_by(player) + lobby.kept_for(player))
    return bool((teams or _teams(lobby, lobby.played.get(player, []))) - {lobby.roles[role].team})


def rivals_of(lobby: Lobby, player: str) -> set[str]:
    """The other players who own a role of which this one is a rival."""
    roles = [role for role in lobby.roles if role not in lobby.served]
    owners = {lobby.owner(role) for role in roles if is_rival(lobby, player, role)}
    return {owner for owner in owners if owner and owner != player}


def could_wrong(lobby: Lobby, player: str, role: Role) -> bool:
    """Whether the player is the role's rival in a running game that someone else has played."""
    others = any(
        other != player and not set(roles) <= set(lobby.served)
        for other, roles in lobby.played.items()
    )
    return lobby.status == "playing" and others and is_rival(lobby, player, role)


def _teams(lobby: Lobby, roles: list[Role]) -> set[str]:
    return {lobby.roles[role].team for role in roles} - {""}
