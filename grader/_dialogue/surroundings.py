"""What a scenario gives a run besides typed lines: arguments, files, a date and replies from the network."""

import shlex
from dataclasses import dataclass, replace
from datetime import datetime

from grader._errors import UsageError
from grader._model.running import Attachment, CannedReply, Given

from .inputs import Values
from .placeholders import filled, names_in

_MOST_LINES, _LONGEST_LINE = 12, 200  # of a file that a report shows


@dataclass(frozen=True)
class Surroundings:
    """Its texts are templates. A later run keeps all that it does not name."""

    arguments: tuple[str, ...] | None = None
    files: tuple[tuple[str, str], ...] = ()  # each one's name and text
    date: str = ""
    network: tuple[tuple[str, str, int], ...] = ()  # each reply's address, text and status
    supplied: tuple[Attachment, ...] = ()  # those of the assignment's own files that are checked afterwards
    # Files that some scenario gives or checks. A copy left from the student's own testing would spoil a run.
    absent: tuple[str, ...] = ()

    @property
    def is_input(self) -> bool:
        """Whether a program can have something to answer before a line is typed."""
        return bool(self.arguments or self.files or self.date or self.network)

    def given(self, values: Values, reports_files: bool = False) -> Given:
        """Raises `UsageError` for a date or a file's name that cannot be."""
        named = dict(values)
        files = {file.name: file.data for file in self.supplied}
        files |= {usable_name(filled(name, named)): _text(text, named) for name, text in self.files}
        replies = (
            CannedReply(filled(at, named), _text(text, named), status) for at, text, status in self.network
        )
        given = Given(
            files=tuple(Attachment(name, data) for name, data in files.items()),
            absent=self.absent,
            network=tuple(replies),
            reports_files=reports_files,
        )
        return self.after(given, values)

    def after(self, before: Given, values: Values) -> Given:
        """`before`, with these arguments and this date, where there are any."""
        named = dict(values)
        if self.arguments is not None:
            before = replace(before, arguments=tuple(filled(each, named) for each in self.arguments))
        return replace(before, date=date_in(filled(self.date, named))) if self.date else before


def date_in(text: str) -> datetime:
    """With no time it is noon, which is the same day in most of the world."""
    for layout, hour in (("%Y-%m-%d", 12), ("%Y-%m-%d %H:%M", 0), ("%Y-%m-%d %H:%M:%S", 0)):
        try:
            date = datetime.strptime(text, layout)
        except ValueError:
            continue
        if 1971 <= date.year <= 2999:  # Windows can tell no other time
            return date.replace(hour=hour or date.hour)
    raise UsageError(f"`{text}` is not a date from 1971 on, like `2024-02-29` or `2024-02-29 08:30`.")


def usable_name(name: str) -> str:
    parts = name.split("/")
    if any(part.strip(". ") == "" or len(part) > 100 for part in parts) or set(name) & set('\\:*?"<>|\0'):
        raise UsageError(f"`{name}` is not a file in the program's folder, like `notes.txt` or `data/a.csv`.")
    return name


def is_template(text: str, named: dict[str, str]) -> bool:
    """A file may well have angle brackets of its own, as HTML does."""
    return not names_in(text).isdisjoint(named)


def told_before(given: Given, is_again: bool) -> list[str]:
    """The lines with which a report tells what a run was given."""
    lines = ["(The program is run again.)"] if is_again else []
    for file in () if is_again else given.files:
        lines += told_of_a_file(f"{file.name} holds", file.data)
    for address, body, status in () if is_again else given.network:
        asked = f"An address with {address} in it" if address else "The network"
        if status:
            lines += told_of_a_file(f"{asked} answers" + f" with the status {status}" * (status != 200), body)
        else:
            lines.append(f"({asked} does not answer.)")
    if given.date:
        lines.append(f"(It is {given.date:%Y-%m-%d, at %H:%M}.)")
    if given.arguments:
        lines.append(f"(Its arguments are: {shlex.join(given.arguments)})")
    return lines


def told_of_a_file(opening: str, data: bytes) -> list[str]:
    if b"\0" in data:
        return [f"({opening} {len(data):,} bytes that are not text.)"]
    lines = data.decode(errors="replace").splitlines()
    if not lines:
        return [f"({opening} nothing.)"]
    shown = [f"    {line[:_LONGEST_LINE]}" for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"    (and {len(lines) - _MOST_LINES:,} more lines)")
    return [f"({opening}:)", *shown]


def _text(template: str, named: dict[str, str]) -> bytes:
    return (filled(template, named) if is_template(template, named) else template).encode()
