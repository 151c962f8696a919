"""Saves what a player asks for from a screen, where no path was given."""

from itertools import count
from pathlib import Path

from quietus_client.failure import Failure


def save_here(name: str, data: bytes) -> Path:
    """Write a new file in the working folder. A name that is taken gets a number."""
    wanted = Path(Path(name).name)
    numbers = count(2)
    path = wanted
    while True:
        try:
            with path.open("xb") as file:
                file.write(data)
            return path.resolve()
        except FileExistsError:
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
        except OSError as error:
            raise Failure(f"Cannot save {path} in this folder: {error.strerror}.") from None
