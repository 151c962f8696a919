"""The README's commands run, links lead somewhere, and the public names exist."""

import importlib
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
README = PAGES[0].read_text("utf-8")
PUBLIC = re.findall(
    r"^\| `(quietus_[\w.]+)` \| (.*?) \|", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE
)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.resolve().parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = {(ROOT / link).resolve() for link in re.findall(r"\]\(([^)#]+)", README)}
    assert [page.name for page in PAGES[1:] if page.resolve() not in listed] == []


@pytest.mark.parametrize("line", re.findall(r"^quietus (.*?) *#", README, re.MULTILINE))
def test_a_command_of_the_readme_works(line, quietus):
    printed = quietus(*shlex.split(line)).succeeded()
    assert ("95% interval" if line.startswith("simulate") else "Round 1") in printed


@pytest.mark.parametrize(("module", "names"), PUBLIC, ids=[module for module, _ in PUBLIC])
def test_the_public_names_exist(module, names):
    module, names = importlib.import_module(module), set(re.findall(r"\w+", names))
    assert names <= set(dir(module))
    assert names == set(getattr(module, "__all__", names))
