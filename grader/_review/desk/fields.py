"""What the page can edit: what each field holds, how it is read from its boxes, and where it is written.

A field has a kind and a name, such as `("comments", "3fa2c81b")` or `("late", "due")`. None is known by its
position, so a change cannot land on a neighbour.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from grader._grading.review import anchored
from grader._model.review import MOST_POINTS, Adjust, Remark
from grader._review.editing import Refused, Written
from grader._review.item_ids import ids_of
from grader._review.marking import MarkedClass
from grader._source import Place

from .boxes import Shown, read_date, read_dates, read_points, read_words, read_zone

Values = dict[str, Any]  # what a field holds, by the names of its boxes

_NO_REASON = "Give a reason. The student will read it."


class Removed(msgspec.Struct):
    """What a deletion took away beside the text in the boxes. The page gives it back to undo the deletion."""

    version: str = ""  # that the student's entry was about
    item: dict[str, Any] | None = None
    position: int = 0
    marks: dict[str, tuple[int | float, str]] = {}  # each entry's mark on a hand-marked line, and its version


class Field(ABC):
    @property
    @abstractmethod
    def now(self) -> Values | None:
        """None if there is no such row in the file."""

    @abstractmethod
    def read(self, typed: Shown) -> Values:
        """Raises `Refused` for what cannot be saved."""

    @abstractmethod
    def write(self, holder: Written, values: Values, undone: Removed | None) -> None:
        """`holder` is the student's entry, or for a setting the whole review."""

    def delete(self, holder: Written) -> Removed:
        raise Refused("This cannot be deleted. Empty its box instead.")


@dataclass
class _OneBox(Field):
    """Emptying the box removes its key."""

    place: tuple[str, ...]
    value: Any
    reader: Callable[[str], Any]

    @property
    def now(self) -> Values:
        return {"value": self.value}

    def read(self, typed: Shown) -> Values:
        return {"value": self.reader(typed["value"]) if typed["value"] else None}

    def write(self, holder: Written, values: Values, undone: Removed | None) -> None:
        put(holder, self.place, values["value"])


@dataclass
class _HandMarkedLine(Field):
    marked: MarkedClass
    title: str

    @property
    def now(self) -> Values | None:
        most = self.marked.review.hand_marked.get(self.title)
        return None if most is None else {"value": most}

    def read(self, typed: Shown) -> Values:
        read_words(self.title, "Give the line a name.")
        most = read_points(typed["value"])
        for key, entry in self.marked.review.students.items():
            if (mark := entry.marks.get(self.title, 0)) > most:
                raise Refused(f"{key} has {mark:g} for {self.title}, so it cannot be out of {most:g}.")
        return {"value": most}

    def write(self, holder: Written, values: Values, undone: Removed | None) -> None:
        put(holder, ("hand_marked", self.title), values["value"])
        for key, (mark, version) in undone.marks.items() if undone else ():
            entry = self.marked.review.students.get(key)
            put(holder, ("students", key, "marks", self.title), mark)
            if version and not (entry and entry.is_about_the_code):
                put(holder, ("students", key, "version"), version)

    def delete(self, holder: Written) -> Removed:
        indexes = range(len(self.marked.students))
        versions = {self.marked.key(index): self.marked.written_for(index) for index in indexes}
        removed = Removed()
        for key, entry in self.marked.review.students.items():
            if self.title in entry.marks:
                removed.marks[key] = (entry.marks[self.title], versions.get(key, ""))
                put(holder, ("students", key, "marks", self.title), None)
                set_version(holder, key, versions.get(key))
        put(holder, ("hand_marked", self.title), None)
        return removed


@dataclass
class _Override(Field):
    marked: MarkedClass
    index: int

    @property
    def now(self) -> Values | None:
        override = self.marked.entry(self.index).override
        return msgspec.structs.asdict(override) if override else None

    def read(self, typed: Shown) -> Values:
        return {"points": read_points(typed["points"]), "reason": read_words(typed["reason"], _NO_REASON)}

    def write(self, holder: Written, values: Values, undone: Removed | None) -> None:
        holder.setdefault("override", {}).update(_changed(values, self.now))

    def delete(self, holder: Written) -> Removed:
        del holder["override"]
        return Removed()


class _Item(Field):
    """One of a list in a student's entry."""

    key: str
    boxes: tuple[str, ...]
    model: type[Adjust | Remark]

    def __init__(self, marked: MarkedClass, index: int, id_: str) -> None:
        self._marked, self._index, self._id = marked, index, id_
        self._items = getattr(marked.entry(index), self.key)
        self._ids = ids_of(self._items)

    @property
    def now(self) -> Values | None:
        if self._id not in self._ids:
            return None
        item = self._items[self._ids.index(self._id)]
        return {name: getattr(item, name) for name in self.boxes}

    def write(self, holder: Written, values: Values, undone: Removed | None) -> None:
        items, ids = holder.setdefault(self.key, []), list(self._ids)
        if self._id in ids:
            items[ids.index(self._id)].update(_changed(values, self.now))
        else:
            position = undone.position if undone and undone.item else len(items)
            items.insert(position, self._new_item(values, undone) | {"id": self._id})
            ids.insert(position, self._id)
        self._keep_ids(items, ids)

    def delete(self, holder: Written) -> Removed:
        position, items = self._ids.index(self._id), holder[self.key]
        del items[position]
        self._keep_ids(items, [id_ for id_ in self._ids if id_ != self._id])
        put(holder, (self.key,), items or None)
        item = self._items[position]
        given = (
            each.name for each in msgspec.structs.fields(item) if getattr(item, each.name) != each.default
        )
        return Removed(item={name: getattr(item, name) for name in given}, position=position)

    def _new_item(self, values: Values, undone: Removed | None) -> Written:
        return values

    def _keep_ids(self, items: list[Written], ids: list[str]) -> None:
        """Write down each id that its item's content no longer gives."""
        for position, id_ in enumerate(ids):
            if ids_of([msgspec.convert(item, self.model, strict=False) for item in items])[position] != id_:
                items[position]["id"] = id_


class _Adjustment(_Item):
    key, boxes, model = "adjust", ("points", "reason"), Adjust

    def read(self, typed: Shown) -> Values:
        points = read_points(typed["points"], least=-MOST_POINTS)
        return {"points": points, "reason": read_words(typed["reason"], _NO_REASON)}


class _Comment(_Item):
    key, boxes, model = "comments", ("text",), Remark

    def __init__(self, marked: MarkedClass, index: int, id_: str, place: Place | None) -> None:
        """`place` is where to put it, if it is new."""
        super().__init__(marked, index, id_)
        self._place = place

    def read(self, typed: Shown) -> Values:
        return {"text": read_words(typed["text"], "A comment needs some text. To remove it, press Delete.")}

    def _new_item(self, values: Values, undone: Removed | None) -> Written:
        if undone and undone.item:
            item = undone.item | values
            version = item.pop("version", undone.version)
        else:
            item = values | self._anchor()
            version = self._marked.counted(self._index).version
        if version != entry_version(self._marked, self._index, undone):
            item["version"] = version
        return item

    def _anchor(self) -> Written:
        if self._place is None:
            return {}
        result = self._marked.result(self._index)
        source = result.source_of(self._place.file)
        lines = source.split("\n") if source else []
        if not 1 <= self._place.line <= len(lines):
            raise Refused(f"This program has no {result.place(*self._place)}.")
        return anchored(self._place, lines)


def setting(marked: MarkedClass, kind: str, name: str) -> Field | None:
    """A field that is about the whole class."""
    review = marked.review
    match kind, name:
        case _ if (kind, name) in marked.from_course:
            raise Refused("This is now set in course.yaml. Change it there.")
        case "late", "file_dates":
            return _OneBox((kind, name), review.late.file_dates, bool)
        case "late", "due":
            return _OneBox((kind, name), review.late.due, read_date)
        case "late", "zone":
            return _OneBox((kind, name), review.late.zone, read_zone)
        case "late", "per_day":  # 0 is the same as none
            return _OneBox((kind, name), review.late.per_day or None, lambda text: read_points(text) or None)
        case "late", "most" | "flat":
            return _OneBox((kind, name), getattr(review.late, name), read_points)
        case "attempts", _:
            return _OneBox((kind,), review.attempts, str)
        case "everyone", _:
            return _OneBox((kind, name), review.everyone.get(name), read_words)
        case "hand_marked", _:
            return _HandMarkedLine(marked, name)
    return None


def of_student(marked: MarkedClass, index: int, kind: str, name: str, place: Place | None = None) -> Field:
    entry = marked.entry(index)
    match kind:
        case "comments":
            return _Comment(marked, index, name, place)
        case "adjust":
            return _Adjustment(marked, index, name)
        case "override":
            return _Override(marked, index)
        case "marks":
            return _OneBox((kind, name), entry.marks.get(name), lambda text: _read_mark(marked, name, text))
        case "extension" | "handed_in":
            return _OneBox((kind,), getattr(entry, kind), read_date)
        case "earlier_handed_in":
            return _OneBox((kind,), entry.earlier_handed_in, read_dates)
        case "waive_late":
            return _OneBox((kind,), entry.waive_late, bool)
    raise Refused("The page is out of date. Reload it.")


def entry_version(marked: MarkedClass, index: int, undone: Removed | None) -> str:
    """The version that an entry is about after a change. Only the teacher's confirmation moves it on."""
    if undone and undone.version and not marked.entry(index).is_about_the_code:
        return undone.version
    return marked.written_for(index)


def set_version(review: Written, key: str, version: str | None) -> None:
    """Give an entry its version, or remove the entry if it says nothing else."""
    entry = review.get("students", {}).get(key, {})
    if set(entry) <= {"version"}:
        put(review, ("students", key), None)
    elif version:
        entry["version"] = version


def put(holder: Written, place: tuple[str, ...], value: Any) -> None:
    """None removes the key, and each mapping around it that is left empty."""
    key, *deeper = place
    if deeper:
        put(holder.setdefault(key, {}), tuple(deeper), value)
        value = holder[key] or None
    if value is None:
        holder.pop(key, None)
    else:
        holder[key] = value


def _read_mark(marked: MarkedClass, title: str, text: str) -> float:
    most, mark = marked.review.hand_marked.get(title), read_points(text)
    if most is None:
        raise Refused(f"{title} is no longer marked by hand. You can add it again on the list's page.")
    if mark > most:
        raise Refused(f"{title} is out of {most:g}, so it cannot earn {mark:g}.")
    return mark


def _changed(values: Values, before: Values | None) -> Values:
    """Only these are written, so the others stay as they were typed."""
    return {name: value for name, value in values.items() if not before or before[name] != value}
