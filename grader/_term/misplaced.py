"""Leaves out a download that was dropped into another assignment's folder.

It would be everyone's latest attempt, and so would take the place of their marks.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from grader._intake.files import is_zip
from grader._intake.names import best_named
from grader._model.naming import Naming
from grader._model.submission import Submission
from grader._review.recording import every_attempt

from .course_file import Course, CourseItem
from .finding import namings


def misplaced_downloads(
    course: Course, item: CourseItem, naming: Naming, submissions: Sequence[Submission]
) -> Iterator[tuple[Path, str]]:
    """Each zip, folder or loose file whose programs are mostly named for another assignment, and its name."""
    everything = every_attempt(submissions)
    have_work = {each.student for each in everything if naming.mentioned_in(each.name)}
    downloads: dict[Path, list[Submission]] = defaultdict(list)
    for each in everything:
        downloads[_download_of(Path(each.file), item.hand_ins)].append(each)
    others = cache(
        lambda: {name: each for name, each in namings(course.items.values()).items() if not each.is_fixed}
    )
    for download, files in downloads.items():
        strays = [each.name for each in files if not naming.mentioned_in(each.name)]
        # One student's only work is theirs for this assignment, whatever they have called it.
        is_a_slip = len({each.student for each in files}) == 1 and files[0].student not in have_work
        if is_a_slip or 2 * len(strays) <= len(files):
            continue
        for name in best_named(strays, others())[:1]:
            if 2 * sum(map(others()[name].mentioned_in, strays)) > len(files):
                yield download, name


def _download_of(file: Path, hand_ins: Path) -> Path:
    """The outermost zip that it is in, or else what was dropped into the folder of hand-ins."""
    parts = file.relative_to(hand_ins).parts
    depth = next((depth for depth, part in enumerate(parts, 1) if is_zip(part)), 1)
    return hand_ins.joinpath(*parts[:depth])
