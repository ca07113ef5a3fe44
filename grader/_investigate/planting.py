"""Plants bugs in a right program. An edit that often mends a bug is as often one, when made the other way."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from grader._model.exercise import Vocabulary
from grader._model.planting import PlantedBug, Testbed
from grader._model.running import Limits, Runner
from grader._source import Source, syntax_error

from .edits.copies import Candidate, Copy
from .edits.expressions import expression_edits
from .edits.outline import Outline
from .edits.statements import statement_edits
from .edits.values import value_edits
from .mending.benches import TrialBench

# Bugs that leave code out show what a solution means to handle, so the last places are kept for those.
_MOST_OF_ANY_KIND, _MOST_BUGS, _MOST_EDITS = 100, 160, 500
_STEPS = 30_000
_FOR_CROWDING = 0.05  # added to an edit's cost for each likelier one on its line
_TOKEN = re.compile(r"\w+|[^\w\s()]")


def testbed(runner: Runner, limits: Limits, source: Source) -> Testbed:
    right = Copy.of(source.text)
    bugs: list[PlantedBug] = []
    for edit, copy in islice(_copies(right), _MOST_EDITS):
        does_less = _does_less(right, copy)
        if len(bugs) < (_MOST_BUGS if does_less else _MOST_OF_ANY_KIND):
            bench = TrialBench(runner, limits, copy, _STEPS)
            bugs.append(
                PlantedBug(source.place(edit.line), right.difference(copy), edit.needs, does_less, bench)
            )
    return Testbed(source, TrialBench(runner, limits, right, _STEPS), bugs)


def _copies(right: Copy) -> Iterator[tuple[Candidate, Copy]]:
    seen = {right.text}
    for edit in _likeliest_first(Outline(right)):
        copy = right.changed(edit.changes)
        if copy.text not in seen and not syntax_error(copy.text):
            seen.add(copy.text)
            yield edit, copy


def _likeliest_first(outline: Outline) -> list[Candidate]:
    words = Vocabulary()
    edits = [*value_edits(outline, words, None), *expression_edits(outline), *statement_edits(outline, words)]
    on_line: Counter[int] = Counter()
    priced = []
    for edit in sorted(edits, key=lambda edit: edit.cost):
        if edit.summary != "other text":  # wording is for the teacher to choose
            priced.append(edit._replace(cost=edit.cost + _FOR_CROWDING * on_line[edit.line]))
            on_line[edit.line] += 1
    return sorted(priced, key=lambda edit: edit.cost)


def _does_less(right: Copy, copy: Copy) -> bool:
    """Whether the edit only takes code out, or reads a whole number where a decimal was read."""
    change = right.difference(copy)
    old, new = (" ".join(line.text for line in change if line.sign == sign) for sign in "-+")
    if old.replace("float(", "int(") == new.replace("float(", "int("):
        return new.count("float(") < old.count("float(")
    before = _TOKEN.findall(old.replace("elif", "if"))
    after = [token for token in _TOKEN.findall(new.replace("elif", "if")) if token != "pass"]
    rest = iter(before)
    return len(after) < len(before) and all(token in rest for token in after)
