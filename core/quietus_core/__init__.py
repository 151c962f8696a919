"""The rules side of Quietus: the game interface, dice, bots, and the shipped games."""
