"""The three handing-in rules, which are judged from the file alone.

A name is told by comparing: the file's name, its first line and the student's name on a platform confirm one
another. Only where they do not, as with a nickname, does a word count against a name for being one that the
assignment itself uses. A first line that gets past that may be a nickname or a title. It keeps its points,
does not pass, and is left for the teacher to read.
"""

import io
import re
import tokenize
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from grader._intake import names
from grader._model.faults import Fault
from grader._model.naming import Naming
from grader._model.submission import Submission
from grader._source import Source, is_heading

RULES = ("file-name", "name-comment", "no-todo")

_TODO = re.compile(r"\bTODO\b|\b(?i:todo)\s*:")
_EXAMPLE_NAME = {"ada", "lovelace"}  # the starter's own
_BEFORE_A_NUMBER = re.compile(r"[^\W\d_]+\.?(?= ?#?\d)")  # a month, a period or a course
_DECLARES_ENCODING = re.compile(r"coding[:=]")
_LETTER_AND_NUMBER = re.compile(r"(?<![^\W_])[A-Za-z]\d+|\d+")
_PHRASE_ENDS = re.compile(r"[,:;|()\d]| [-–—] ")


class FileName(Fault, frozen=True, tag="file-name"):
    name: str


class NameComment(Fault, frozen=True, tag="name-comment"):
    printed: str
    may_be_a_name: bool = False

    @property
    def own_line(self) -> int:
        return 1

    @property
    def doubt(self) -> str:
        if not self.may_be_a_name:
            return ""
        return f"Line 1 is `{self.printed[:80]}`, which is not the name on your work. Is it your name?"


class TodoLeft(Fault, frozen=True, tag="no-todo"):
    source_line: int
    lines: str

    @property
    def own_line(self) -> int:
        return self.source_line


def titles(file_name: str) -> dict[str, str]:
    return {
        "file-name": f"The file is named {file_name}",
        "name-comment": "The first line is a comment with your name",
        "no-todo": "No TODO comment is left",
    }


def starter_file(code: str, naming: Naming, rules: Collection[str]) -> bytes:
    """A teacher's starter code, under comments on those of the handing-in rules that apply."""
    lines = [f"# Save this file as {naming.instruction}."]
    if "name-comment" in rules:
        lines[:0] = ["# TODO: replace this line with a comment that gives your name", "#"]
    if "no-todo" in rules:
        lines.append("# Delete each to-do comment once you have done what it asks.")
    return "\n".join([*lines, "", code]).encode()


@dataclass(frozen=True)
class HandingIn:
    naming: Naming
    own_text: str  # the assignment's, such as its starter

    def check(self, submission: Submission) -> Iterator[Fault]:
        name, first = submission.name, submission.source.partition("\n")[0].strip()
        in_file = self._possible_names(self.naming.topic.sub(" ", names.stem(name)))
        on_platform = self._possible_names(submission.student) if submission.platform else []
        if not self._is_named_as_asked(name, in_file):
            yield FileName(name)
        if fault := self._check_first_line(first, [*in_file, *on_platform], submission.student):
            yield fault
        # A TODO on the first line is the missing name, and costs points once.
        source = Source(submission.code)
        if not _TODO.search(source.text):
            return  # finding the comments is slow
        comments = (
            (line, text) for line, text in _comments(source.text) if line > 1 and not is_heading(text)
        )
        if todos := [line for line, text in comments if _TODO.search(text)]:
            places = (str(source.place(line)).removeprefix("line ") for line in todos[:10])
            yield TodoLeft(todos[0], ", ".join(places))

    def _is_named_as_asked(self, name: str, in_file: list[str]) -> bool:
        if self.naming.is_fixed:
            return name == self.naming.file_name
        own = self.naming.student_part(name.removesuffix(".py")) or ""
        is_plain = re.fullmatch(r"[^.<>]+(?:\.[^.<>]+)*", own) and not own.lower().endswith(".py")
        return name.endswith(".py") and bool(is_plain and in_file)

    def _possible_names(self, text: str) -> list[str]:
        """Its words, less those that label a piece of work, such as `v2` and `final`."""
        words = names.words(_LETTER_AND_NUMBER.sub(" ", text))
        return [word for word in words if not names.describes_work(word, self.naming)]

    def _check_first_line(self, line: str, known: list[str], student: str) -> NameComment | None:
        """`known` is the names in the file's name and on the platform."""
        is_docstring = line.startswith(('"""', "'''"))  # beginners are often taught that this is a comment
        if _TODO.search(line) or line.startswith("#!") or not (is_docstring or line.startswith("#")):
            return NameComment(line)
        if self._has_one_of(known, line):
            return None
        phrases = _PHRASE_ENDS.split(_BEFORE_A_NUMBER.sub("", line))
        if is_docstring or _DECLARES_ENCODING.search(line) or not any(map(self._holds_a_name, phrases)):
            return NameComment(line)
        # With no other name to go by, the work is filed under its folder's name or under this very line.
        filed_under = known or self._possible_names(student)
        if not filed_under or self._has_one_of(filed_under, line):
            return None
        return NameComment(line, may_be_a_name=True)

    def _has_one_of(self, known: list[str], line: str) -> bool:
        """A file's name may run together what the comment keeps apart."""
        words = self._possible_names(line)
        return any(word in known or (len(word) > 3 and word in "".join(known)) for word in words)

    def _holds_a_name(self, phrase: str) -> bool:
        """Whether it is only a name, has one with capitals inside it, or ends with a signature."""
        parts = [part for part in phrase.split() if names.words(part)]
        is_own = [bool(self._own_words(part)) for part in parts]
        if not any(is_own):
            return False
        if all(is_own) or any(
            own and not (part.islower() or part.isupper())
            for part, own in zip(parts[1:], is_own[1:], strict=True)
        ):
            return True
        return "by" in (part.lower() for part in parts[-3:-1]) and is_own[-1]

    def _own_words(self, text: str) -> list[str]:
        """Those that the assignment itself does not use."""
        words = (word for word in self._possible_names(text) if len(word) > 1 or not word.isascii())
        return [word for word in words if word.removesuffix("s") not in self._assignments_words]

    @cached_property
    def _assignments_words(self) -> frozenset[str]:
        words = set(names.words(self.own_text)) - _EXAMPLE_NAME
        return frozenset(word.removesuffix("s") for word in words)


def _comments(source: str) -> Iterator[tuple[int, str]]:
    reached = 0
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            reached = token.end[0]
            if token.type == tokenize.COMMENT:
                yield token.start[0], token.string
    except (tokenize.TokenError, SyntaxError, ValueError, SystemError):
        lines = list(enumerate(source.split("\n"), 1))[reached:]
        yield from ((number, text) for number, text in lines if text.lstrip().startswith("#"))
