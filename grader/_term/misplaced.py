"""Leaves out a download that was dropped into another assignment's folder.

It would be everyone's latest attempt, and so would take the place of their marks.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from grader._intake.files import is_zip
from grader._intake.names import best_named
from grader._model.naming import Naming
from grader._model.submission import Submission
from grader._review.recording import every_attempt

from .course_file import Course, CourseItem
from .finding import namings

_FEWEST = 2  # one file alone may be a student's own slip in naming it


def misplaced_downloads(
    course: Course, item: CourseItem, naming: Naming, submissions: Sequence[Submission]
) -> Iterator[tuple[Path, str]]:
    """Each zip or folder in which most programs are named for another assignment, with that one's name."""
    downloads: dict[Path, list[str]] = defaultdict(list)
    for each in every_attempt(submissions):
        folders = Path(each.file).relative_to(item.hand_ins).parts[:-1]
        if folders:
            depth = len(list(takewhile(lambda part: not is_zip(part), folders)))
            downloads[item.hand_ins.joinpath(*folders[: depth + 1 if depth < len(folders) else 1])].append(
                each.name
            )
    for download, files in downloads.items():
        strays = [name for name in files if not naming.mentioned_in(name)]
        if len(strays) >= _FEWEST and 2 * len(strays) > len(files):
            others = {
                name: each for name, each in namings(course.items.values()).items() if not each.is_fixed
            }
            for name in best_named(strays, others)[:1]:
                if 2 * sum(map(others[name].mentioned_in, strays)) > len(files):
                    yield download, name
