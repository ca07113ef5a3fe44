"""Whole classes, graded by the real command. The programs are model-written and model-labelled."""

import pytest
from conftest import PROGRAMS, ROOT, graded, labels, rules_broken

CLASSES = {
    "corpus": (PROGRAMS / "corpus" / "programs", PROGRAMS / "corpus" / "labels.yaml", "classic"),
    "tricky": (PROGRAMS / "tricky" / "programs", PROGRAMS / "tricky" / "labels.yaml", "classic"),
    "example": (ROOT / "submissions", PROGRAMS / "example_labels.yaml", "classic"),
    "casino": (PROGRAMS / "casino" / "programs", PROGRAMS / "casino" / "labels.yaml", "casino"),
}
LABELS = {
    (group, name): label for group, (_, path, _) in CLASSES.items() for name, label in labels(path).items()
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    known = {}

    def of(group):
        if group not in known:
            folder, _, assignment = CLASSES[group]
            known[group] = graded(folder, "--assignment", assignment, cwd=tmp_path_factory.mktemp(group))
        return known[group]

    return of


@pytest.mark.parametrize(("group", "name"), [key for key, label in LABELS.items() if not label["faults"]])
def test_a_correct_program_gets_full_marks(results, group, name):
    result = results(group)[name]
    assert (result["score"], result["findings"]) == (100, [])


@pytest.mark.parametrize(("group", "name"), [key for key, label in LABELS.items() if label["faults"]])
def test_each_mistake_is_one_finding_under_its_own_rule(results, group, name):
    label, result = LABELS[group, name], results(group)[name]
    assert result["score"] < 100
    assert len(result["findings"]) == len(label["faults"])
    assert set(rules_broken(result)) <= {*label["faults"], *label["also"]}


def test_correct_corpus_programs_reach_the_whole_sweep_by_stacking(results):
    correct = [r["coverage"] for name, r in results("corpus").items() if not LABELS["corpus", name]["faults"]]
    whole = [c for c in correct if c["method"] == "stacked" and c["reached"] == c["total"]]
    assert len(whole) >= 24


def test_a_program_that_cannot_be_stacked_gets_a_seed_search(results):
    result = results("tricky")["blackjack_mirela_thackwray.py"]
    assert result["coverage"]["method"] == "seed search"
    assert 0 < result["coverage"]["reached"] < result["coverage"]["total"]
    assert {scenario["status"] for scenario in result["scenarios"]} == {"passed", "similar"}


@pytest.mark.parametrize(
    ("student", "message", "line", "cards"),
    [
        ("rosalind_achebe", "Your dealer takes a card on exactly 17.", 38, 5),
        ("milo_szczepanik", "Your dealer stands on 16.", 43, 4),
        ("imogen_sandoval", "Your dealer never takes more than 3 cards.", None, 7),
        ("gustavo_ellingham", "Ties are announced as losses.", None, 4),
        ("ezekiel_navarrete", "You are asked for a move on exactly 22, which is a bust.", 29, 5),
        ("rafferty_chukwu", "The result `It's a tie!` is not spelt exactly.", 53, 4),
        ("quentin_ibarrola", "Your program crashes when the move is an empty line.", 20, 4),
        ("sunniva_rathbone", "Your program kept running after `stand`; it was on line 35.", 35, 4),
        ("finnian_zaragosa", "Your deck has no 7 of spades, and has too many of the 6 of spades.", None, 4),
    ],
)
def test_a_finding_states_the_pattern_the_line_and_the_smallest_game(results, student, message, line, cards):
    [finding] = results("corpus")[f"blackjack_{student}.py"]["findings"]
    assert (finding["message"], finding["line"]) == (message, line)
    assert sum(len(hand["cards"]) for hand in finding["game"]["steps"][-1]["hands"]) == cards


def test_a_mistake_late_in_a_long_game_is_shown_from_the_round_before(results):
    [finding] = results("casino")["blackjack_bronwen_okonkwa.py"]["findings"]
    deals = [step["caption"] for step in finding["game"]["steps"] if "deal" in step["caption"]]
    assert len(deals) == 2
    assert deals[0].startswith("Round ")
    assert finding["game"]["lines"][finding["game"]["mark"]]["text"] == "You are out of chips!"


def test_a_crash_shows_only_the_students_own_frames(results):
    [finding] = results("corpus")["blackjack_jasper_nwachuku.py"]["findings"]
    files = [line.split('"')[1] for line in finding["traceback"].splitlines() if line.startswith("  File")]
    assert files == ["blackjack_jasper_nwachuku.py"] * 2
    assert "Places start at 0" in finding["hint"]


@pytest.mark.parametrize(
    "student", ["rosalind_achebe", "kenji_blackwood", "xiomara_whitlock", "hollis_mbatha", "finnian_zaragosa"]
)
def test_the_replay_command_plays_the_reported_game(results, grader, student):
    [finding] = results("corpus")[f"blackjack_{student}.py"]["findings"]
    game = finding["game"]

    run = grader(
        *finding["replay"].split()[1:], cwd=CLASSES["corpus"][0], input="\n".join(game["moves"]) + "\n"
    )

    reported = [line["text"] for line in game["lines"] if "hand:" in line["text"]]
    assert [line for line in run.stdout.splitlines() if "hand:" in line] == reported
    assert run.returncode == 0
