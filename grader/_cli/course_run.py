"""`grader grade` in a course: grades each assignment that has changed, and then writes the term's reports."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from grader._assignment.check_files import own_check_files
from grader._errors import UsageError
from grader._files import write_atomically
from grader._intake import collect
from grader._model.naming import Naming
from grader._model.results import Result
from grader._model.review import Review
from grader._model.submission import Skipped, Submission
from grader._output.gradebook import Gradebook, load_class
from grader._output.log import commands_stopped, plain
from grader._output.terminal.term import about_the_term
from grader._review import file as review_file
from grader._review.origin import origin_of
from grader._review.record import Options, from_here, from_reports, read_record
from grader._review.who_is_who import Settled, settle
from grader._runner.choose import driver_in_force
from grader._term import freshness
from grader._term.answers import read_answers
from grader._term.class_list import read_class_list
from grader._term.course_file import REPORTS, Course, CourseItem, is_within, read_course
from grader._term.finding import make_known
from grader._term.gradebook import named_column
from grader._term.misplaced import misplaced_downloads
from grader._term.publishing import TermRecord, WholeTerm, publish_term, whole_term
from grader._term.renaming import Ledger, footprint
from grader._term.summary import TakenIn, summary_of, write_summary

from .earlier_reports import keep_if_one_assignment
from .locking import one_run_at_a_time
from .one_class import ClassToGrade, announce, check_junit, grade_class
from .options import job_for
from .review_file import note, review_reader

_JUNIT = "junit.xml"


@dataclass(frozen=True)
class CourseOptions:
    job: dict[str, Any]  # as `job_for` takes them
    out: Path | None = None
    junit: Path | None = None
    jobs: int | None = None
    force: bool = False
    adopt_review: bool = False
    retry: bool = True  # play again what could not be graded last time


class CourseRun:
    """It moves into the course's folder, so that a file has one path wherever the command is typed."""

    def __init__(self, course: Course, options: CourseOptions) -> None:
        self._options, self._job_options = options, dict(options.job)
        self._junit = options.junit.absolute() if options.junit else None
        self.out = options.out or course.root / REPORTS
        if course.root.resolve() != Path.cwd():
            click.echo(plain(f"Using the course in {course.root.resolve()}."), err=True)
            self.out = self.out.resolve()
            if os.path.dirname(python := options.job.get("python") or ""):
                self._job_options["python"] = os.path.abspath(python)
            os.chdir(course.root)
        self.course = read_course(Path(course.document.path.name))
        self.problems: list[str] = []  # for the term's page
        self._failures: list[str] = []  # those of them that are errors
        self.graded: list[str] = []

    def run(self, names: Collection[str] = ()) -> WholeTerm:
        """With `names`, only those are graded. A mistake in the teacher's files changes nothing."""
        course = self.course
        self._check_places()
        self._check_against_class_list()
        self._answers = read_answers(course)
        self._hand_ins = {name: freshness.stamps(item.hand_ins) for name, item in course.items.items()}
        work = {name: [each.contents for each in files] for name, files in self._hand_ins.items()}
        ledger = Ledger(course, work)
        reviews = {name: self._review(item, ledger) for name, item in course.items.items()}
        for item in course.items.values():
            self._check_hand_ins(item, ledger)
        if any(own_check_files(item.option) for item in course.items.values()):
            make_known(course)
        with one_run_at_a_time(self.out):
            for said in ledger.follow(self.out):
                note(said)
            keep_if_one_assignment(self.out)
            for name, item in course.items.items():
                if name in names or not names:
                    self._try_to_grade(item, reviews[name])
            junit = from_reports(self._junit, self.out) if self._junit else None
            record = TermRecord(from_reports(course.document.path, self.out), self._job_options, junit)
            return write_term(course, self.out, record, self.problems)

    def announce(self, whole: WholeTerm) -> None:
        unchanged = [name for name in whole.summaries if name not in self.graded]
        awaited = {
            name: item.hand_ins for name, item in self.course.items.items() if not self._hand_ins[name]
        }
        lines = [*whole.gradebook.said, *about_the_term(whole.term, unchanged, awaited, self.out)]
        if whole.gradebook.data:
            lines.append(f"Gradebook: {self.out / 'gradebook.csv'}")
        with commands_stopped():
            for line in lines:
                click.echo(plain(line))

    def raise_problems(self) -> None:
        if self._failures:
            raise UsageError("\n".join(self._failures))

    def _check_places(self) -> None:
        if self._junit:
            check_junit(self._junit, self.out)
        for item in self.course.items.values():
            own = [item.hand_ins, *filter(None, [item.folder])]
            if any(is_within(self.out, path) or is_within(path, self.out) for path in own) or is_within(
                item.review, self.out
            ):
                raise UsageError(
                    f"--out {self.out}: the reports need a folder apart from {item.name}'s files."
                )

    def _check_against_class_list(self) -> None:
        book = read_class_list(self.course)
        matcher = book and book.matcher()
        columns: dict[str, str] = {}
        for item in self.course.items.values():
            if item.column:
                other = columns.setdefault(named_column(self.course, item, book), item.name)
                if other != item.name:
                    raise self.course.error(item, "column", f"{other} fills this column already.")
            for key in item.excused:
                if not (matcher and matcher.person(key)):
                    problem = f"`{key}` is not one student on the class list. Give a whole name or an id."
                    raise self.course.error(item, "excused", problem)

    def _review(self, item: CourseItem, ledger: Ledger) -> Review:
        path = ledger.review_of(item)
        return review_file.parse(
            path or item.review, review_file.text_of(path) if path else "", item.shared
        ).review

    def _check_hand_ins(self, item: CourseItem, ledger: Ledger) -> None:
        """A folder for later in the term need not be there yet. A misspelt one must not pass for that."""
        folder = item.hand_ins
        if folder.exists():
            return
        taken = {other.hand_ins.name for other in self.course.items.values()}
        beside = os.listdir(folder.parent) if folder.parent.is_dir() else []
        close = get_close_matches(folder.name, [name for name in beside if name not in taken], 1, 0.75)
        if close or ledger.had_work(item) or not folder.parent.is_dir():
            fix = f"Did you mean {folder.parent / close[0]}?" if close else "Make it, or correct this line."
            raise self.course.error(item, "hand_ins", f"there is no folder {folder}. {fix}")

    def _try_to_grade(self, item: CourseItem, review: Review) -> None:
        """Trouble with one assignment does not hold up the others."""
        out, options = self.out / item.name, self._options
        driver = driver_in_force(self._job_options.get("driver", "auto"))
        settings = (sorted(self._job_options.items()), driver, bool(self._junit))
        inputs = freshness.inputs_digest(self.course, item, self._hand_ins[item.name], settings)
        summary = summary_of(self.course, item, self.out)
        is_settled = summary and not options.force and (summary.taken_in.is_final or not options.retry)
        if summary and is_settled and freshness.is_up_to_date(out, summary, inputs, review, self._answers):
            return
        if not self._hand_ins[item.name]:
            if summary:
                self.problems.append(
                    f"{item.name}: {item.hand_ins} is empty now, so its marks are the last ones."
                )
            return
        try:
            self._grade(item, out, inputs)
        except UsageError as error:
            outcome = "keeps its last marks" if summary else "was not graded"
            self._failures.append(f"{item.name} {outcome}. {error}")
            self.problems.append(self._failures[-1])

    def _grade(self, item: CourseItem, out: Path, inputs: str) -> None:
        course, options = self.course, self._options
        job = job_for(item.option, **self._job_options)
        files = (item.gradebook, None) if item.gradebook else (course.gradebook, course.roster)
        book = load_class(*files, job.naming, None, marks=bool(item.gradebook))
        submissions, skipped, questions = self._take_in(item, job.naming, book)
        origin = origin_of(job.assignment, out)
        read = review_reader(item.review, out, origin, submissions, book, options.adopt_review, item.shared)
        gradebook, roster = (from_reports(path, out) if path else None for path in files)
        remembered = Options(
            (from_reports(item.hand_ins, out),),
            from_reports(item.review, out),
            gradebook,
            roster,
            column=None,
            junit=_JUNIT if self._junit else None,
            fills=bool(item.gradebook),
        )
        asked = ClassToGrade(job, submissions, skipped, book, read, origin, remembered)
        click.secho(f"{item.name}: {plain(job.naming.title)}", bold=True)
        with one_run_at_a_time(out):
            gone = _students_gone(out, submissions)
            graded = grade_class(asked, out, options.jobs, options.force)
            answers = freshness.answers_digest(questions, self._answers)
            taken_in = TakenIn(footprint(course, item), inputs, graded.is_final, tuple(questions), answers)
            write_summary(out, taken_in, graded.origin, graded.marked, graded.published)
        self.graded.append(item.name)
        announce(graded, out)
        if gone:
            note(f"{item.hand_ins} no longer has the work of {', '.join(gone)}. Keep every download in it.")
        click.echo()

    def _take_in(self, item: CourseItem, naming: Naming, book: Gradebook | None) -> Settled:
        submissions, skipped = collect([item.hand_ins], naming)
        if strays := dict(misplaced_downloads(self.course, item, naming, submissions)):
            submissions, skipped = collect([item.hand_ins], naming, ignore=list(strays))
            for path, other in strays.items():
                reason = f"its programs are named for {other}; move it to {self.course.items[other].hand_ins}"
                skipped.append(Skipped(path.as_posix(), reason))
        if not submissions:
            reasons = "".join(f"\n  {file.file}: {file.reason}" for file in skipped[:10])
            raise UsageError(f"{item.hand_ins}: there is nothing to grade here.{reasons}")
        if not book:
            return Settled(submissions, skipped, [])
        return settle(submissions, skipped, book, self._answers, item.hand_ins.as_posix())


def write_term(course: Course, out: Path, record: TermRecord, problems: Sequence[str] = ()) -> WholeTerm:
    """Hold the lock on `out`."""
    whole = whole_term(course, out, problems)
    publish_term(whole, out, record)
    if record.junit:
        from grader._output.platforms.junit import joined_junit

        path, parts = from_here(record.junit, out), {name: out / name / _JUNIT for name in whole.summaries}
        check_junit(path, out)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, joined_junit(course.title, {n: p for n, p in parts.items() if p.exists()}))
    return whole


def marks_in(whole: WholeTerm, names: Collection[str]) -> Iterator[Result]:
    for name, summary in whole.summaries.items():
        if name in names or not names:
            yield from (work.view for work in summary.work)


def _students_gone(out: Path, submissions: Sequence[Submission]) -> list[str]:
    """Those in the last reports who have now no file, under any name."""
    last = read_record(out)
    now = [each for latest in submissions for each in (latest, *latest.earlier)]
    names, files = {each.student for each in now}, {each.file for each in now}
    return [
        each.name
        for each in (last.students if last else ())
        if each.name not in names and each.file not in files
    ]
