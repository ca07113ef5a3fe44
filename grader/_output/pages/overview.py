"""The little that the class page and `grades.csv` need to remember of each result."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader._model.mistakes import mistake_of
from grader._model.presentation import ListedItem
from grader._model.results import Edit, Finding, Hand, Points, Result, RuleScore
from grader._output.comparison import flagged_step
from grader._output.namesakes import distinct_names
from grader._output.places import edits_in_brief, source_line
from grader._output.text import clip, standing


@dataclass(frozen=True)
class StudentRow:
    slug: str
    result: Result  # without its source, games and findings
    standing: str
    scores: dict[str, RuleScore]
    messages: tuple[str, ...]
    rules_to_fix: tuple[str, ...]
    scenario_points: Points | None  # None where scenarios carry no points
    has_own_copy: bool  # the instructor's page shows more than the student's
    typos: str  # that were graded past


@dataclass(frozen=True)
class SameEdit:
    """The students whose mistake was ended by the same edit, with that of the first as the example."""

    edit: Edit
    students: list[StudentRow] = field(default_factory=list)


@dataclass(frozen=True)
class CommonMistake:
    """The students who made one mistake, with the first of them as the example."""

    title: str
    finding: Finding
    hands: tuple[Hand, ...]
    code: str  # the line of the source that the finding points to
    students: list[StudentRow] = field(default_factory=list)
    edits: dict[str, SameEdit] = field(default_factory=dict)  # by summary

    @property
    def commonest_edits(self) -> list[SameEdit]:
        return sorted(self.edits.values(), key=lambda same: -len(same.students))


class Overview:
    def __init__(self, item: ListedItem) -> None:
        self._item = item
        self.students: list[StudentRow] = []
        self.rules: dict[str, RuleScore] = {}
        self._shared: dict[RuleScore, RuleScore] = {}  # a class has few different ones
        self._mistakes: dict[str, CommonMistake] = {}

    def add(self, result: Result, slug: str) -> StudentRow:
        scores = {score.rule: self._shared.setdefault(score, score) for score in result.rules}
        scored = [scenario.score for scenario in result.scenarios if scenario.max_score]
        student = StudentRow(
            slug=slug,
            result=replace(
                result.without_code(), scenarios=(), findings=(), rules=(), coverage=Result.coverage
            ),
            standing=standing(result),
            scores=scores,
            messages=tuple(finding.message for finding in result.findings),
            rules_to_fix=tuple(finding.rule for finding in result.findings),
            scenario_points=round(sum(scored), 2) if scored else None,
            has_own_copy=bool(result.glossary)
            or any(scenario.hidden for scenario in result.scenarios)
            or any(finding.edit and not finding.typo for finding in result.findings),
            typos=edits_in_brief(result),
        )
        self.students.append(student)
        self.rules |= scores
        for finding in result.findings:
            title = mistake_of(finding)
            if title not in self._mistakes:
                self._mistakes[title] = _with_example(title, finding, result, self._item)
            mistake = self._mistakes[title]
            _add_once(student, mistake.students)
            if edit := finding.edit:
                _add_once(student, mistake.edits.setdefault(edit.summary, SameEdit(edit)).students)
        return student

    @property
    def has_scenario_points(self) -> bool:
        return any(student.scenario_points is not None for student in self.students)

    @cached_property
    def out_of(self) -> Points:
        """Ask once every student is added. It is less for those whose hand-marked lines are still empty."""
        return max((student.result.max_score for student in self.students), default=0)

    def changes(self) -> dict[str, list[StudentRow]]:
        groups: dict[str, list[StudentRow]] = {"Fell": [], "Improved": [], "The same mark": []}
        for student in self.students:
            if change := student.result.change:
                way = "Improved" if change.after > change.before else "Fell"
                groups["The same mark" if change.after == change.before else way].append(student)
        return groups

    def names(self) -> dict[str, str]:
        """For each slug, a name that tells the student from any namesake."""
        names = distinct_names([student.result for student in self.students])
        return {student.slug: name for student, name in zip(self.students, names, strict=True)}

    def standings(self) -> Counter[str]:
        return Counter(student.standing for student in self.students)

    def mistakes(self) -> list[CommonMistake]:
        """The most common first."""
        return sorted(self._mistakes.values(), key=lambda mistake: -len(mistake.students))

    def spread(self) -> list[int]:
        """How many scored 0 to 9 per cent, 10 to 19 and so on; the eleventh figure is full marks."""
        marks = [(student.result.score, student.result.max_score) for student in self.students]
        tenths = Counter(
            10 if score >= most else int(10 * score / most) for score, most in marks if score is not None
        )
        return [tenths[tenth] for tenth in range(11)]


def _add_once(student: StudentRow, students: list[StudentRow]) -> None:
    """They may have the same typo in two places."""
    if not students or students[-1] is not student:
        students.append(student)


def _with_example(title: str, finding: Finding, result: Result, item: ListedItem) -> CommonMistake:
    game = finding.game
    hands = game.steps[flagged_step(game, item)].hands if game and game.steps else ()
    code = source_line(result.source_of(finding.file), finding.line) if finding.line else ""
    return CommonMistake(title, replace(finding, game=None), hands, clip(code, 160))
