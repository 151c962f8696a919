"""Cards as data: compiled faces, the sets that they form, and legal decks."""
