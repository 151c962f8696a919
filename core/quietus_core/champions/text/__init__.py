"""The compiler, from the sentences printed on a card to plain data."""
