"""What a player sets once and expects to find again: the speed of play-back, and the bell."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from platformdirs import user_config_path

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
STRETCH: dict[Speed, float] = {"slow": 2, "normal": 1, "fast": 0.35, "instant": 0}


class Preferences(msgspec.Struct):
    speed: Speed = "normal"
    bell: bool = True

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode(_file().read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.DecodeError):
            return cls()

    def save(self) -> None:
        # With nowhere to write, the choice still holds until the program ends.
        with suppress(OSError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            _file().write_bytes(msgspec.json.encode(self))

    def change_speed(self, by: int) -> None:
        speeds = list(STRETCH)
        self.speed = speeds[min(max(speeds.index(self.speed) + by, 0), len(speeds) - 1)]
        self.save()


def _file() -> Path:
    return user_config_path("quietus") / "terminal.json"
