"""Writes the compiled faces of the shipped cards. Run it after a change to them or the compiler."""

from pathlib import Path

from quietus_core.champions.cards import precompiled
from quietus_core.champions.cards.catalogue import Catalogue, shipped_contents


def main() -> None:
    catalogue = Catalogue(shipped_contents())
    cards = [(catalogue.linked(code), catalogue.face(code)) for code in catalogue.records]
    Path(str(precompiled.FILE)).write_bytes(precompiled.written(cards))
    print(f"Wrote {len(cards)} faces to {precompiled.FILE}")


if __name__ == "__main__":
    main()
