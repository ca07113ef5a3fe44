"""The formats for CI services and platforms, on made-up results."""

from dataclasses import replace
from xml.etree import ElementTree

from classic import PRESENTATION

from grader._grading.student_view import for_student
from grader._model.results import Finding, Result, RuleScore, ScenarioResult
from grader._output.platforms import classroom50, github, gradescope
from grader._output.platforms.junit import junit

NOT_GRADED = Result(
    "blackjack_a.py", "Ada", None, 100, error="the disk is full", error_for_student="the disk is full"
)


def test_a_long_summary_is_cut_before_github_would_drop_it(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary := tmp_path / "summary.md"))

    github.write_summary(
        "classic", [for_student(replace(NOT_GRADED, error_for_student="é" * 5000))] * 200, PRESENTATION
    )

    assert summary.stat().st_size < 1 << 20
    assert summary.read_text(encoding="utf-8").count("| not graded |") == 200


def test_not_graded_is_an_error_and_no_mark(capsys):
    xml = ElementTree.fromstring(junit("classic", [for_student(NOT_GRADED)], PRESENTATION))
    github.annotate([for_student(NOT_GRADED)])

    assert [xml.get(count) for count in ("tests", "failures", "errors")] == ["1", "0", "1"]
    assert "not graded::Not graded" in capsys.readouterr().out


def test_no_format_shows_a_hidden_scenario(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary := tmp_path / "summary.md"))
    for name in ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"):
        monkeypatch.setenv(name, "x")
    result = replace(
        NOT_GRADED,
        score=0,
        findings=(Finding("outcome", "secret", "secret", "secret", replay="secret", hidden=True),),
        rules=(RuleScore("outcome", "The result", "failed", 0, 90),),
        scenarios=(ScenarioResult("secret", "failed", 0, 10, hidden=True, message="secret"),),
    )
    view = for_student(result)

    github.annotate([view])
    github.write_summary("classic", [view], PRESENTATION)

    platforms = [str(form.files(view, PRESENTATION)) for form in (gradescope, classroom50)]
    for text in (
        capsys.readouterr().out,
        summary.read_text(),
        str(junit("classic", [view], PRESENTATION)),
        *platforms,
    ):
        assert "A hidden game shows a mistake." in text
        assert "secret" not in text
