"""Keeps each review file, and each folder of reports, with its assignment when that is renamed.

A hidden ledger beside the review files says what each name last stood for. Any of an assignment's name, its
folder and its folder of hand-ins can be renamed, so those are weighed together with the work in it.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import msgspec

from grader._errors import UsageError
from grader._files import write_atomically
from grader._review.belonging import is_noted_as, mostly_shared, note_beside
from grader._review.file import REVIEWS
from grader._review.record import from_reports

from .course_file import Course, CourseItem

_LEDGER = ".assignments.json"
_WEIGHTS = {"use": 6, "work": 6, "hand_ins": 3, "name": 2}


class Footprint(msgspec.Struct, frozen=True):
    use: str
    hand_ins: str
    work: tuple[str, ...] = ()  # a digest of each file there


def footprint(course: Course, item: CourseItem, work: Sequence[str] = ()) -> Footprint:
    use = from_reports(Path(item.option), course.root) if item.folder else item.option
    return Footprint(use, from_reports(item.hand_ins, course.root), tuple(sorted(set(work))))


def has_been_graded(course: Course) -> bool:
    return (course.root / REVIEWS / _LEDGER).exists()


class Ledger:
    def __init__(self, course: Course, work: Mapping[str, Sequence[str]]) -> None:
        """`work` has, for each assignment, a digest of each file among its hand-ins."""
        self._course, self._folder = course, course.root / REVIEWS
        self._before = self._read()
        self._now = {name: footprint(course, item, work[name]) for name, item in course.items.items()}
        self._old_names = self._paired()
        self._reviews = {name: self._review_now(item) for name, item in course.items.items()}
        self._check_room()

    def review_of(self, item: CourseItem) -> Path | None:
        """Where its review file lies until `follow` has moved it."""
        return self._reviews[item.name]

    def had_work(self, item: CourseItem) -> bool:
        return item.name in self._old_names and bool(self._before[self._old_names[item.name]].work)

    def follow(self, out: Path) -> list[str]:
        """Move what belongs to a renamed assignment. Returns what there is to tell the teacher."""
        moves: dict[Path, Path] = {}
        said = []
        for name, path in self._reviews.items():
            target = self._course.items[name].review
            if path and path != target:
                moves |= {path: target, note_beside(path): note_beside(target)}
                said.append(f"The review in {path} is for {name}, so it is now {target}.")
        renamed = {out / old: out / new for new, old in self._old_names.items() if old != new}
        moves |= {old: new for old, new in renamed.items() if new in renamed or not new.exists()}
        self._folder.mkdir(exist_ok=True)
        with ExitStack() as undo:
            _move_all({old: new for old, new in moves.items() if old.exists()}, undo)
            self._write()
            undo.pop_all()
        return [*said, *self._unused()]

    def _paired(self) -> dict[str, str]:
        """Each assignment's last name, if it had one. The best pairs are made first."""
        pairs = [(self._likeness(old, new), new, old) for old in self._before for new in self._now]
        found: dict[str, str] = {}
        for likeness, new, old in sorted(pairs, reverse=True):
            if not likeness or new in found or old in found.values():
                continue
            rivals = [
                n for like, n, o in pairs if (like, o) == (likeness, old) and n != new and n not in found
            ]
            if rivals and self._file(old).exists():
                raise UsageError(
                    f"{self._file(old)}: this review may be for {new} or for {rivals[0]}. "
                    f"Rename it {new}.yaml or {rivals[0]}.yaml."
                )
            found[new] = old
        return found

    def _likeness(self, old: str, new: str) -> int:
        """One shared fact is too little, unless it is the work itself: two can use the same assignment."""
        before, now = self._before[old], self._now[new]
        facts = {
            "use": before.use == now.use,
            "work": bool(before.work and now.work) and mostly_shared(before.work, now.work),
            "hand_ins": before.hand_ins == now.hand_ins,
            "name": old == new,
        }
        if sum(facts.values()) < 2 and not facts["work"]:
            return 0
        return sum(_WEIGHTS[fact] for fact in facts if facts[fact])

    def _review_now(self, item: CourseItem) -> Path | None:
        old = self._old_names.get(item.name)
        if old and self._file(old).exists():
            return self._file(old)
        if item.review.exists() and item.name not in set(self._old_names.values()) - {old}:
            return item.review
        return self._from_before_the_course(item)

    def _from_before_the_course(self, item: CourseItem) -> Path | None:
        """A file like reports.review.yaml, from when this assignment was graded alone."""
        alike = [other for other in self._course.items.values() if other.option == item.option]
        files = [path for path in self._course.root.glob("*.review.yaml") if is_noted_as(path, item.option)]
        return files[0] if len(files) == len(alike) == 1 else None

    def _check_room(self) -> None:
        for name, path in self._reviews.items():
            target = self._course.items[name].review
            is_in_the_way = path and target.exists() and target not in self._reviews.values()
            if path and is_in_the_way and not target.samefile(path):
                raise UsageError(
                    f"{target}: the review for {name} has been in {path}, and now there are two. "
                    "Join them, or move one away."
                )

    def _unused(self) -> Iterator[str]:
        used = {item.review for item in self._course.items.values()}
        for path in sorted([*self._folder.glob("*.yaml"), *self._course.root.glob("*.review.yaml")]):
            if path not in used:
                yield f"{path} is for no assignment in the course, so it was not used."

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.yaml"

    def _read(self) -> dict[str, Footprint]:
        try:
            found = msgspec.json.decode((self._folder / _LEDGER).read_bytes(), type=dict[str, Footprint])
        except (OSError, ValueError, msgspec.MsgspecError):
            return {}
        return {name: each for name, each in found.items() if name == Path(name).name != ".."}

    def _write(self) -> None:
        """An assignment that has left the course is remembered while it has a review, as it may come back."""
        kept = {name: each for name, each in self._before.items() if self._file(name).exists()}
        for name, now in self._now.items():
            last_work = self._before[self._old_names[name]].work if name in self._old_names else ()
            kept[name] = msgspec.structs.replace(now, work=now.work or last_work)
        if kept != self._before:
            write_atomically(self._folder / _LEDGER, msgspec.json.encode(kept))


def _move_all(moves: Mapping[Path, Path], undo: ExitStack) -> None:
    """By way of other names, since two assignments may have swapped theirs."""
    aside = {source: source.with_name(f"{source.stem}.moving{source.suffix}") for source in moves}
    for source, target in [*aside.items(), *((aside[source], moves[source]) for source in moves)]:
        os.replace(source, target)
        undo.callback(os.replace, target, source)
