"""What release 1 listed as public is still there, and a game written for it still runs."""

import json
import re
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = ("core", "protocol", "server", "client_cli", "client_web")

DESCRIBE = """
import importlib, inspect, json, sys

def parameters(thing):
    try:
        return [
            [each.name, each.kind.name, each.default is not each.empty]
            for each in inspect.signature(thing).parameters.values()
        ]
    except (TypeError, ValueError):
        return []

found = {}
for module, names in json.loads(sys.argv[1]).items():
    for name in names:
        thing = getattr(importlib.import_module(module), name)
        found[f"{module}.{name}"] = parameters(thing) if name != "State" else []
        ours = getattr(thing, "__module__", "").startswith("quietus") and name != "State"
        for member in dir(thing) if ours else ():
            if not member.startswith("_"):
                found[f"{module}.{name}.{member}"] = parameters(getattr(thing, member, None))
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "archive", "0cff51d"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This is not a clone with release 1 in its history.")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="tar")
    return folder


def described(root, names):
    path = ":".join(str(root / package) for package in PACKAGES)
    command = [sys.executable, "-c", DESCRIBE, json.dumps(names)]
    return json.loads(subprocess.check_output(command, env={"PYTHONPATH": path}))


def test_every_public_name_takes_the_arguments_that_it_took(release):
    rows = re.findall(
        r"^\| `(quietus_[\w.]+)` \| (.*?) \|", (release / "docs/api.md").read_text(), re.M
    )
    names = {module: re.findall(r"`(\w+)`", listed) for module, listed in rows}
    old, new = described(release, names), described(ROOT, names)
    assert len(old) > 150
    for name, before in old.items():
        after = new[name]
        assert [each for each in after if each in before] == before, name
        added = [each for each in after if each not in before]
        assert all(has_default for _, _, has_default in added), name
        positional = [each for each in before if each[1].startswith("POSITIONAL")]
        assert after[: len(positional)] == positional, name


async def test_the_guides_game_of_release_1_is_played_and_resumed(
    release, tmp_path, monkeypatch, spawn_server
):
    guide = (release / "docs/adding-a-game.md").read_text()
    (tmp_path / "old_game.py").write_text(re.search(r"```python\n(.*?)```", guide, re.S)[1])
    (installed := tmp_path / "old_game-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: old_game\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[quietus.games]\nhighcard = old_game:GAME\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    server = spawn_server()
    host = await server.open_table("highcard")
    await host.ok("claim", roles=["north"])
    await host.ok("seat_bot", roles=["south"])
    await host.ok("start")
    server.kill()
    host = await server.start().back(host)
    while "outcome" not in await host.until(lambda view: view["waiting"] != ["south"]):
        assert list(host.view["game"]["hands"]) == ["north"]
        await host.act("north", (await host.ok("choices", role="north"))["choices"][0]["command"])
    assert len(host.view["game"]["tricks"]) == 3
