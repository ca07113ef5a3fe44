"""What a scenario's `chance` says that the program picks: a number, a word, an order or a text.

Each kind of pick knows how it looks among other text, and what must be true of it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from grader._assignment.documents import Document
from grader._dialogue.schema import Range, range_of

from . import patterns
from .check_faults import BadPick
from .expectations import expect_picked_from, expect_varies, fail

_Word = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*\S[^\x00-\x1f]*\Z", description="one line of text")]
_Length = Annotated[
    str, Meta(pattern=r"^\d{1,4}( to \d{1,4}| or more)?\Z", description="like `8`, `6 to 12` or `8 or more`")
]
_NAMES = {"a-z": "small letters", "A-Z": "capitals", "0-9": "digits"}
_ENDLESS = 10**9


class WrittenPick(Struct, forbid_unknown_fields=True, rename={"characters": "from"}):
    shuffle: list[_Word] = []
    length: _Length = "1 or more"
    characters: _Word | list[_Word] = []
    kinds: list[_Word] = []
    at_least: Annotated[int, Meta(ge=1)] | None = None


WrittenChance = dict[str, Range | list[_Word] | WrittenPick]


@dataclass(frozen=True)
class NumberPick:
    what: str
    numbers: range

    kind = int
    pattern = patterns.WHOLE

    @property
    def sample(self) -> str:
        return str(self.numbers[0])

    def judged(self, value: Any) -> str:
        expect_picked_from(int(value), self.numbers, self.what)
        return str(int(value))


@dataclass(frozen=True)
class WordPick:
    what: str
    words: tuple[str, ...]

    kind = str

    @property
    def sample(self) -> str:
        return self.words[0]

    @property
    def pattern(self) -> str:
        longest_first = sorted(self.words, key=len, reverse=True)
        return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"

    def judged(self, value: Any) -> str:
        word = next((each for each in self.words if each.casefold() == value.casefold()), str(value))
        expect_picked_from(word, self.words, self.what)
        return word


@dataclass(frozen=True)
class OrderPick:
    what: str
    items: tuple[str, ...]

    kind = list
    pattern = r"\S(?:.*\S)?"

    @property
    def sample(self) -> str:
        return ", ".join(self.items)

    def judged(self, value: Any) -> str:
        if isinstance(value, list):
            order = list(map(str, value))
        else:
            spelt = {item.casefold(): item for item in self.items}
            found = re.findall(WordPick("", self.items).pattern, value, re.IGNORECASE)
            order = [spelt.get(each.casefold(), each) for each in found]
        if sorted(order) != sorted(self.items):
            wanted = f"have just these, in any order: {', '.join(self.items)}"
            fail(BadPick(self.what, " ".join(str(value).split()), wanted))
        expect_varies(", ".join(order), self.what)
        for end, item in (("first", order[0]), ("last", order[-1])):
            expect_picked_from(item, dict.fromkeys(self.items), f"the {end} item of {self.what}")
        return str(value)


@dataclass(frozen=True)
class TextPick:
    what: str
    lengths: range
    allowed: tuple[str, ...]  # as written, such as `a-z`; with none, any character is
    kinds: tuple[str, ...]
    at_least: int  # of the kinds

    kind = str
    pattern = r"\S+"
    sample = "text"

    def judged(self, value: Any) -> str:
        for flaw, wanted in self.flaws(value):
            fail(BadPick(self.what, value, wanted, flaw))
        expect_varies(value, self.what)
        return str(value)

    def flaws(self, text: str) -> Iterator[tuple[str, str]]:
        """Each as a sentence, and the words that complete "It must ..."."""
        if len(text) not in self.lengths:
            low, high = self.lengths[0], self.lengths[-1]
            span = f"{low} or more" if high == _ENDLESS else f"{low} to {high}" if high > low else low
            yield f"Its length is {len(text)}.", f"have {span} characters"
        allowed = "".join(map(_characters, self.allowed))
        if allowed and (others := [each for each in text if each not in allowed]):
            yield f"It has `{others[0]}` in it.", f"have only {_listed(self.allowed)}"
        present = tuple(kind for kind in self.kinds if set(text).intersection(_characters(kind)))
        if len(present) < self.at_least:
            flaw = f"Of those asked for, it has only {_listed(present)}." if present else ""
            how_many = "each" if self.at_least == len(self.kinds) else f"{self.at_least} or more"
            yield flaw, f"always have {how_many} of these kinds of character: {_listed(self.kinds)}"


Pick = NumberPick | WordPick | OrderPick | TextPick


def read_pick(document: Document, name: str, written: str | list[str] | WrittenPick) -> Pick:
    what = f"the {name.replace('_', ' ')}"
    if isinstance(written, WrittenPick):
        return _described(document, name, what, written)
    pick = NumberPick(what, range_of(written)) if isinstance(written, str) else WordPick(what, tuple(written))
    if not (pick.numbers if isinstance(pick, NumberPick) else pick.words):
        raise document.error("this leaves nothing to pick from. A range goes low to high.", "chance", name)
    return pick


def _described(document: Document, name: str, what: str, written: WrittenPick) -> Pick:
    if "shuffle" in document.data["chance"][name]:
        if len(document.data["chance"][name]) > 1 or len(set(written.shuffle)) < 2:
            raise document.error("`shuffle` stands alone, with two or more different items.", "chance", name)
        return OrderPick(what, tuple(written.shuffle))
    lengths = range_of(written.length)
    if written.length.endswith("more"):
        lengths = range(lengths[0], _ENDLESS + 1)
    if not lengths:
        raise document.error("a length goes from low to high.", "chance", name)
    if (written.at_least or 0) > len(written.kinds):
        raise document.error("`at_least` counts the `kinds`, and there are not so many.", "chance", name)
    allowed = [written.characters] if isinstance(written.characters, str) else written.characters
    return TextPick(
        what, lengths, tuple(allowed), tuple(written.kinds), written.at_least or len(written.kinds)
    )


def _characters(written: str) -> str:
    if re.fullmatch(r"[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d", written) and written[0] <= written[2]:
        return "".join(map(chr, range(ord(written[0]), ord(written[2]) + 1)))
    return written


def _listed(kinds: tuple[str, ...]) -> str:
    *first, last = (_NAMES.get(kind, f"`{kind}`") for kind in kinds)
    return f"{', '.join(first)} and {last}" if first else last
