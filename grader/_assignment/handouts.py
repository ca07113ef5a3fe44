"""Finds an assignment's handout, which is Markdown."""

from dataclasses import dataclass
from pathlib import Path

from grader._intake.text import read_text

from .documents import Document
from .folders import SHIPPED, is_shipped, shipped_names

OWN = "handout.md"  # beside an assignment's settings
_MOST_BYTES = 50_000_000  # it may hold pictures
_PACKAGE = Path(__file__).parent.parent
# The wheel carries these pages of the manual inside the package.
_PAGES = _PACKAGE / "_handouts" if (_PACKAGE / "_handouts").is_dir() else SHIPPED.parent / "docs"
_PART_OF = {"milestone-1": "classic"}  # a milestone is described in the handout of the whole
_END_OF_HANDOUT = "\n## For teachers\n"  # students are given the page down to this heading
_DIFFERS = "> Your teacher may have changed some rules, texts or points. This page checks your teacher's.\n\n"


@dataclass(frozen=True)
class ShippedHandout:
    name: str  # of a shipped assignment
    extended: bool = False  # by a teacher's own

    def read(self) -> str:
        text = _page_of(self.name).read_text(encoding="utf-8").partition(_END_OF_HANDOUT)[0]
        return _DIFFERS + text if self.extended else text


def shipped_pages() -> list[Path]:
    return sorted({_page_of(name) for name in shipped_names()})


def _page_of(name: str) -> Path:
    return _PAGES / f"{_PART_OF.get(name, name)}.md"


def handout_for(settings: Document, base: str) -> ShippedHandout:
    """`base` is what the settings extend if they name nothing."""
    if is_shipped(settings.path):
        return ShippedHandout(settings.path.resolve().parent.name)
    return ShippedHandout(settings.data.get("extends") or base, extended=True)


def own_handout(folder: Path) -> str | None:
    return read_text(folder / OWN, _MOST_BYTES) if (folder / OWN).is_file() else None
