"""Installed far from the checkout, as a user would, with dependencies from the package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of what the checkout holds now, without the files that git ignores."""
    copy = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in ("init", "add .", "commit --no-gpg-sign -m Copy"):
        run(*git, *step.split(), cwd=copy)
    return copy


def wheel(source, folder):
    """By way of a source distribution, as a release is built."""
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", source)
    return next((folder / "dist").glob("*.whl"))


def git_url(source, folder):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
async def test_an_installed_quietus_plays(source, package, launch, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    scripts = tmp_path / "venv" / "bin"
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    install = ("install", "--no-compile", "--constraint", ROOT / "constraints.txt")
    run(*PIP, "--python", scripts / "python", *install, package(source, tmp_path), env=env)

    def quietus(*arguments, **options):
        return launch(*arguments, program=[scripts / "quietus"], env=env, **options)

    game = await quietus("play", "--as", "eversor", "--bot", "greedy", "--seed", "installed")
    played = (await game.finish("rules", "end")).succeeded()
    assert "The Sanctum" in played and "> rules\n# " in played and "Round 2 begins." in played

    env["TERM"] = "xterm-256color"
    screen = await quietus("play", "--tutorial", terminal=True, preexec_fn=errors_to_terminal)
    await screen.expect("Stay out of sight")
    assert "\x1b[?1049h" in screen.out

    server = await quietus("serve", "--port", 0)
    url = (await server.expect("\n")).split()[-1]
    with build_opener(ProxyHandler({})).open(url) as page:
        assert b"<script" in page.read()


def errors_to_terminal():
    """The terminal UI draws on standard error."""
    os.dup2(1, 2)
