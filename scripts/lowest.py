"""Prints pip constraints: each dependency at the lowest version that `pyproject.toml` allows.

Whatever has no floor there, such as the test tools, stays as `constraints.txt` pins it.
"""

import re
import tomllib
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_FOR_DEVELOPERS = ("dev", "test")


def lowest(pyproject: str, constraints: str) -> list[str]:
    project = tomllib.loads(pyproject)["project"]
    needed = list(project["dependencies"])
    for name, extra in project["optional-dependencies"].items():
        needed += [] if name in _FOR_DEVELOPERS else extra
    pins = {_plain(line.partition("==")[0]): line for line in constraints.split()}
    for requirement in needed:
        if not (floor := re.match(r"([\w.-]+)>=([\w.]+)", requirement)):
            raise SystemExit(f"pyproject.toml gives no floor for {requirement}.")
        pins[_plain(floor[1])] = f"{floor[1]}=={floor[2]}"
    return list(pins.values())


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


if __name__ == "__main__":
    files = (_ROOT / "pyproject.toml", _ROOT / "constraints.txt")
    print("\n".join(lowest(*(file.read_text() for file in files))))
