"""The lines under the board, about whatever the cursor or a menu is on."""

from typing import TYPE_CHECKING

from rich.text import Text

from quietus_client.games.assassins import bots, descriptions, forecast, reports, tokens
from quietus_client.tui.styled_text import ASH, lines, styled
from quietus_core.game import Choice

if TYPE_CHECKING:
    from quietus_client.games.assassins.board import Board

_HOW_TO_ORDER = " Pick a square, a teammate or a renegade."
_HOW_TO_MOVE = "Point at a square with the arrows or the mouse, then press enter."


def explain(board: "Board", choices: list[Choice]) -> Text:
    game, plan = board.game, board.plan
    there = tokens.standing_on(game, plan.name, board.cursor)
    said = [*map(forecast.of_choice, choices[:1]), *map(forecast.in_short, choices[1:])]
    if board.previewed:
        return said[0]
    watcher = board.sight.get(plan.name, {}).get(board.cursor, "")
    ground = descriptions.of_ground(plan, board.cursor, watcher)
    if game["phase"] == "setup":
        here = descriptions.of_figure(game, there) if there else ground
        return lines([here, (game["content"]["summary"], ASH)])
    if board.addressed:
        return _order(board, descriptions.of_figure(game, there) if there else ground)
    remarks = [ground] if ground.plain != board.cursor else []
    if not there:
        return lines([*said, *remarks] if said else [ground])
    rows = [descriptions.of_figure(game, there)]
    if intent := board.outlook.intents.get(there):
        rows.append(bots.intent_line(game, intent))
    if said:
        rows += said
    elif board.threats:
        rows += reports.foreseen_of(board.threats, there)
    elif there == board.selected and board.offers("move"):
        rows.append(styled((_HOW_TO_MOVE, ASH)))
    elif profile := game["content"]["figures"].get(game["figures"][there]["kind"]):
        rows.append(descriptions.of_profile(game, profile))
    return lines(rows + remarks)


def _order(board: "Board", here: Text) -> Text:
    game, role = board.position, board.addressed
    order = bots.order_at(game, board.plan.name, board.cursor)
    aimed = order != f"follow {role}" and board.cursor in board.plan.floor
    words = f" to {bots.in_words(game, order)}" if aimed else _HOW_TO_ORDER
    title = (f" Order {tokens.name(game, role)} ", f"bold reverse {tokens.TEAM[role]}")
    intent = bots.intent_line(game, board.intents[role])
    return lines([styled(title, (words, "bold")), intent, here])
