"""Programs that are unfinished, have several bugs or are right in an odd way. All are model-written."""

import shlex

import pytest
from conftest import PROGRAMS, graded, labels, rules_broken
from labelled import check_full_marks

pytestmark = pytest.mark.slow

LABELS = {
    name: label | {"assignment": assignment}
    for assignment in ("classic", "casino")
    for name, label in labels(PROGRAMS / f"hand-ins-{assignment}" / "labels.yaml").items()
}
FAULTY = [name for name, label in LABELS.items() if label["faults"]]


def folder(assignment):
    return PROGRAMS / f"hand-ins-{assignment}" / "programs"


def graded_when_asked(tmp_path_factory, lines):
    class Results(dict):
        def __missing__(self, name):
            assignment = LABELS[name]["assignment"]
            cwd = tmp_path_factory.mktemp(assignment)
            self.update(graded(folder(assignment), "--assignment", assignment, lines=lines, cwd=cwd))
            return self.get(name)

    return Results()


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return graded_when_asked(tmp_path_factory, lines=False)


@pytest.mark.parametrize("name", sorted(LABELS.keys() - FAULTY))
def test_a_right_program_gets_full_marks_and_a_whole_check(results, name):
    check_full_marks(results[name])
    assert (results[name]["coverage"]["method"], results[name]["partial"]) == ("stacked", "")


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_program_is_told_only_what_is_true_and_passes_only_what_it_earned(results, name):
    label, result = LABELS[name], results[name]
    passed = {rule["rule"] for rule in result["rules"] if rule["status"] == "passed"}
    named, unearned = set(rules_broken(result)), set(label.get("unearned", ()))
    stand_ins = named & set(label.get("also", ())) - set(label["faults"])
    said = " ".join(
        [*result["notes"], *(f[part] for f in result["findings"] for part in ("message", "seen", "hint"))]
    )

    assert named and named <= {*label["faults"], *label.get("also", ()), *unearned}
    assert len(passed & set(label["faults"])) <= len(stand_ins)
    assert not passed & unearned
    assert not [text for text in label.get("never_says", ()) if text in said]


@pytest.mark.parametrize("name", [n for n in FAULTY if "marks" in LABELS[n]])
def test_the_mark_is_in_the_fair_range(results, name):
    low, high = LABELS[name]["marks"]
    assert low <= results[name]["score"] <= high


REPLAYED = ("zeno_nocode", "petra_anyword", "uma_olddeck", "bastian_oyelaran", "edda_varga")


@pytest.mark.parametrize("name", [f"blackjack_{student}.py" for student in REPLAYED])
def test_each_replay_command_and_its_moves_give_the_game_that_was_shown(results, grader, name):
    assert results[name]["findings"]
    for finding in results[name]["findings"]:
        game = finding["game"]
        typed = "".join(f"{move}\n" for move in game["moves"])

        run = grader(*shlex.split(finding["replay"])[1:], cwd=folder(LABELS[name]["assignment"]), input=typed)

        shown = [line["text"] for line in game["lines"] if "hand: [" in line["text"]]
        assert shown
        assert [line for line in run.stdout.splitlines() if "hand: [" in line] == shown


@pytest.mark.thorough
def test_most_bugs_get_their_line_and_few_lines_are_wrong(tmp_path_factory):
    results = graded_when_asked(tmp_path_factory, lines=True)
    given = [
        (f["line"], LABELS[n]["lines"])
        for n in FAULTY
        if "lines" in LABELS[n]
        for f in results[n]["findings"]
    ]
    right = [any(abs(line - bug) <= 1 for bug in bugs) for line, bugs in given if line]

    assert sum(right) >= 0.75 * len(given) > 0
    assert sum(right) >= 0.9 * len(right)


def test_extras_are_recognised(results):
    assert "good extra" in results["blackjack_dov_varga.py"]["findings"][0]["hint"]
    assert "such as a bet" in results["blackjack_edda_varga.py"]["findings"][0]["hint"]


def test_a_refused_move_is_flagged_where_it_was_typed(results):
    game = results["blackjack_alba_okonkwo.py"]["findings"][0]["game"]
    assert game["lines"][game["mark"]]["typed"] == "hit"
