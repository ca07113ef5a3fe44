"""What `grader grade` prints."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from .._results import Result, Run
from .staging import read_manifest
from .text import clip, counted, standing, visible

_MOST_ROWS, _MOST_LISTED = 60, 10
_COLOURS = {"done": "green", "needs help": "", "not graded": "yellow"}


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    console = Console(stderr=True)
    # Workers are forked while this runs: no refresh thread, and the standard streams stay as they are.
    with Progress(
        "Grading",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_interactive,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)


def print_summary(run: Run, results: Sequence[Result], out: Path, played: int) -> None:
    console = Console()
    if len(results) <= _MOST_ROWS:
        console.print(_table(results), "")
    lines = [
        *_listed("Not graded", [f"{r.student} ({r.file}): {r.error}" for r in results if r.score is None]),
        *_listed("Skipped", [f"{file.file}: {file.reason}" for file in run.skipped]),
        *_listed("Handed in nothing", run.missing),
        *_listed("Not matched with the class list", run.unsure),
        _totals(results, played),
        f"Protection: {run.protection}.",
        f"Reports: {out / 'index.html'}",
    ]
    if "gradebook.csv" in read_manifest(out):
        lines.append(f"Gradebook: {out / 'gradebook.csv'}")
    for line in lines:
        console.print(Text(visible(line)), soft_wrap=True)


def _table(results: Sequence[Result]) -> Table:
    score = Column("Score", justify="right", no_wrap=True)
    table = Table(Column("Student", max_width=26), score, "Fix first", box=None, pad_edge=False)
    for result in results:
        status, more = standing(result), len(result.findings) - 1
        remark = clip(result.findings[0].message, 200) if result.findings else status
        table.add_row(
            Text(visible(clip(result.student, 80))),
            "-" if result.score is None else f"{result.score}/{result.max_score}",
            Text(visible(remark) + f" (+{more} more)" * (more > 0), _COLOURS[status]),
        )
    return table


def _listed(title: str, items: Sequence[str]) -> list[str]:
    if not items:
        return []
    more = [f"  and {len(items) - _MOST_LISTED:,} more, on the class page"] * (len(items) > _MOST_LISTED)
    return [f"{title} ({len(items):,}):", *(f"  {item}" for item in items[:_MOST_LISTED]), *more, ""]


def _totals(results: Sequence[Result], played: int) -> str:
    count = Counter(map(standing, results))
    parts = [f"{count['done']:,} done", f"{count['needs help']:,} with something to fix"]
    parts += [f"{count['not graded']:,} not graded"] * bool(count["not graded"])
    unchanged = len(results) - played
    note = f" {unchanged:,} unchanged since the last run." * bool(unchanged)
    return f"{counted(len(results), 'submission')}: {', '.join(parts)}.{note}"
