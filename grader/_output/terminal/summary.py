"""What `grader grade` prints."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from grader._model.results import Result, Run
from grader._output.namesakes import distinct_names
from grader._output.pages.hand_back import to_upload
from grader._output.pages.staging import read_manifest
from grader._output.places import edits_in_brief
from grader._output.text import clip, counted, standing, visible

_MOST_ROWS, _MOST_LISTED = 60, 10
_COLOURS = {"done": "green", "partly checked": "yellow", "not graded": "yellow"}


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
    console, names = Console(), distinct_names(results)
    named = list(zip(names, results, strict=True))
    if len(results) <= _MOST_ROWS:
        console.print(_table(named), "")
    lines = [
        *listed("Not graded", [f"{r.student} ({r.file}): {r.error}" for r in results if r.score is None]),
        *listed("Partly checked", [f"{name}: {result.partial}" for name, result in named if result.partial]),
        *listed("Graded past a typo", [f"{name}: {edits_in_brief(r)}" for name, r in named if r.typos]),
        *listed("Look again", [f"{name}: {r.look_again}" for name, r in named if r.look_again]),
        *listed("To know", run.remarks),
        *listed("Skipped", [f"{file.file}: {file.reason}" for file in run.skipped]),
        *listed("Handed in nothing", run.missing),
        *listed("Not matched with the class list", run.unsure),
        f"Assignment: {run.assignment}.",
        _totals(results, played),
        f"Protection: {run.protection}.",
        f"Reports: {out / 'index.html'}",
    ]
    if run.similar:
        lines.append(f"Look-alikes, {counted(len(run.similar), 'group')}: {out / 'look-alikes.html'}")
    lines += [f"{title}: {out / name}" for name, title in to_upload(read_manifest(out)).items()]
    for line in lines:
        console.print(Text(visible(line)), soft_wrap=True)


def _table(named: Sequence[tuple[str, Result]]) -> Table:
    score = Column("Score", justify="right", no_wrap=True)
    table = Table(
        Column("Student", max_width=26, overflow="fold"), score, "Fix first", box=None, pad_edge=False
    )
    for name, result in named:
        status, more = standing(result), len(result.findings) - 1
        remark = clip(result.findings[0].message, 200) if result.findings else status
        if more > 0:
            remark += f" (+{more} more)"
        if result.progress:
            remark += f" (on step {result.progress.step} of {result.progress.steps})"
        if result.partial and not result.passed:
            remark += " (partly checked)"
        if result.score != result.automatic_score:
            remark += (
                f" (automatic mark: {'none' if result.automatic_score is None else result.automatic_score})"
            )
        table.add_row(
            Text(visible(clip(name, 80))),
            "-" if result.score is None else f"{result.score}/{result.max_score}",
            Text(visible(remark), _COLOURS.get(status, "")),
        )
    return table


def listed(title: str, items: Sequence[str], page: str = "the class page") -> list[str]:
    if not items:
        return []
    lines = [f"{title} ({len(items):,}):", *(f"  {item}" for item in items[:_MOST_LISTED])]
    if len(items) > _MOST_LISTED:
        lines.append(f"  and {len(items) - _MOST_LISTED:,} more, on {page}")
    return [*lines, ""]


def _totals(results: Sequence[Result], played: int) -> str:
    count = Counter(map(standing, results))
    parts = [f"{count['done']:,} done", f"{count['needs help']:,} with something to fix"]
    if count["partly checked"]:
        parts.append(f"{count['partly checked']:,} with full marks but partly checked")
    if count["not graded"]:
        parts.append(f"{count['not graded']:,} not graded")
    submissions = len(results) - count["marked by hand"]
    totals = f"{counted(submissions, 'submission')}: {', '.join(parts)}."
    if unchanged := submissions - played:
        totals += f" {unchanged:,} unchanged since the last run."
    if count["marked by hand"]:
        totals += f" {count['marked by hand']:,} more marked by hand."
    return totals
