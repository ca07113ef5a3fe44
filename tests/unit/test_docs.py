"""Every link in the docs leads somewhere, and every path of this repository that they name exists."""

import re
from functools import cache

import pytest
from conftest import ROOT
from markdown_it import MarkdownIt

PAGES = [ROOT / "README.md", ROOT / "benchmarks" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ARCHITECTURE = ROOT / "docs" / "architecture.md"
OWN_PATH = re.compile(r"(?<![\w/.~-])(?:grader|tests|benchmarks|docs|scenarios|\.ci)/[\w./*-]*")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@cache
def tokens(page):
    """Blocks, each followed by what is inside it."""
    blocks = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def links(page):
    found = []
    for token in tokens(page):
        if token.type in ("link_open", "image"):
            found.append(token.attrGet("href") or token.attrGet("src"))
        elif token.type in ("html_block", "html_inline"):
            found += re.findall(r'(?:href|src)="(.*?)"', token.content)
    return [link for link in found if "://" not in link]


def anchors(page):
    """As GitHub makes them from the headings."""
    found = set()
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            found.add(re.sub(r"[^\w -]", "", heading.content.lower()).replace(" ", "-"))
    return found


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def code_in(page):
    return [token.content for token in tokens(page) if token.type in ("code_inline", "fence")]


@each_page
def test_links_lead_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}

    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_paths_from_the_top_of_the_repository_exist():
    named = {path for page in PAGES for code in code_in(page) for path in OWN_PATH.findall(code)}

    assert "tests/programs/" in named
    assert [path for path in named if not any(ROOT.glob(path.rstrip("/")))] == []


def test_the_modules_and_folders_on_the_architecture_page_exist():
    """It names them from whichever package it is describing."""
    named = {code for code in code_in(ARCHITECTURE) if re.fullmatch(r"[\w/]+(\.py|\.js|/)", code)}
    paths = [path for top in ("grader", "tests") for path in (ROOT / top).rglob("*")]
    endings = [path.as_posix() + "/" * path.is_dir() for path in (*paths, *ROOT.iterdir())]

    assert "_exercises.py" in named
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in endings)] == []
