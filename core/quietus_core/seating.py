"""Who plays in a game that has no lobby: a simulated one, a scenario or a test."""

from quietus_core.game import Game, Options, Refused, S


def options_for(game: Game[S], options: Options, players: int | None = None) -> Options:
    """The options to `start` with, for so many players or for all; or `Refused`.

    The required roles play, and then the first of the optional ones. A restricted role, such as
    a referee, is not counted as a player.
    """
    roles, narrow = game.roles(options), game.info.narrow
    optional = [name for name, role in roles.items() if role.optional]
    required = sum(not role.optional and not role.restricted for role in roles.values())
    least, most = max(required, 1), required + len(optional)
    if players is not None and not least <= players <= most:
        span = f"{least} to {most}" if least < most else f"{most}"
        title = game.info.title
        raise Refused("bad_request", f"With these options, {title} is for {span} players.")
    absent = [] if players is None else optional[players - required :]
    return narrow(options, [name for name in roles if name not in absent]) if narrow else options
