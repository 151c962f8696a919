"""The game in the guide, installed as a third party's package and put through its commands."""

import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


async def test_the_guides_game_conforms_and_plays(launch, tmp_path, monkeypatch):
    files = dict(re.findall(r"```(?:python|toml)\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))
    (tmp_path / "highcard.py").write_text(files["highcard.py"])
    (record := tmp_path / "highcard-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: highcard\nVersion: 1\n")
    group, entry = re.search(r'entry-points."(.*)"]\n(.*)', files["pyproject.toml"]).groups()
    (record / "entry_points.txt").write_text(f"[{group}]\n{entry}\n".replace('"', ""))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    conform, simulate, play = (
        line.split()[1:] for line in re.search(r"```sh\n(.*?)```", GUIDE, re.DOTALL)[1].splitlines()
    )

    pytest = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", ROOT / conform[0]]
    checked = await (await launch(*conform[1:], program=pytest)).finish()
    assert re.search(r"\d+ passed", checked.succeeded())
    assert "north" in (await (await launch(*simulate)).finish()).succeeded()

    playing = await launch(*play, "--as", "north")
    hand = re.findall(r"\d+", (await playing.expect("].")).rpartition("[")[2])
    playing.type(f"play {hand[0]}")
    await playing.expect("takes the trick.")
    assert playing.out.count("You are dealt") == 1
