"""Makes shortcuts work on keyboards whose letters are not Latin, by the places of their keys."""

from textual import events

_ROWS = {
    "qwertyuiopasdfghjklzxcvbnm": "йцукенгшщзфывапролдячсмить",  # Russian
    "s": "і",  # Ukrainian
    "o": "ў",  # Belarusian
    "wertyuiopasdfghjklzxcvbnm": "ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "ertyuiopasdfghjklzxcvbnm": "קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
}
_LATIN = {
    letter: key
    for keys, letters in _ROWS.items()
    for key, letter in zip(keys, letters, strict=True)
} | {"Ж": "colon"}


def in_latin(event: events.Key, *, typing: bool) -> events.Key:
    """While text is being typed, only a key that is held with ctrl is a shortcut."""
    held, plus, letter = event.key.rpartition("+")
    if letter not in _LATIN or (typing and "ctrl" not in held):
        return event
    return events.Key(f"{held}{plus}{_LATIN[letter]}", None)
