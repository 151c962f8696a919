"""The board for the terminal."""

from rich.text import Text

from quietus_client.tui import ListRenderer, lines, styled


class HighCardRenderer(ListRenderer):
    def headline(self) -> Text:
        card = self.game.get("to_beat")
        return styled((f"To beat: {card}" if card else "A new trick", "bold"))

    def position(self) -> Text:
        game, rows = self.game, []
        for role in game["seats"]:
            hand = game["hands"].get(role, ["?"] * game["held"][role])
            cards = [(f"[{card:>2}] ", "dim" if card == "?" else "bold") for card in hand]
            rows += [styled(f"{role.title():6} tricks: {game['tricks'][role]}  ", *cards), styled()]
        return lines(rows)
