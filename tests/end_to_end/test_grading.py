"""Marks, from the real command, for single edits to a plain correct program."""

import json
import os
import subprocess
import sys

import pytest
from conftest import PLAIN, edited, graded, rules_broken, run_grader, write_class

from grader._batch.capacity import default_jobs

pytestmark = pytest.mark.slow

DRAWS_ON_17 = edited("dealer_count < 17", "dealer_count <= 17")
DEAL_ONLY = PLAIN[: PLAIN.index("while True")]
SHUFFLE = "random.shuffle(deck)"
SWAPS = "for _ in range(60):\n    a, b = random.sample(range(52), 2)\n    deck[a], deck[b] = deck[b], deck[a]"
BLOCK = "print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)"
READ = """move = input("Do you want to 'hit' or 'stand'? ")"""
PAPERWORK = 6


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("grading")
    sources = {
        "empty": "",
        "boaster": "# Bo Aster\nprint('You won!')",
        "syntax": edited("while True:", "while True"),
        "pasted": edited("while True:", "while\u00a0True:"),
        "crash": edited(SHUFFLE, "random.shufle(deck)"),
        "draws": DRAWS_ON_17,
        "no_nines": edited("8, 9, 10", "8, 10"),
        "half_shuffled": edited(SHUFFLE, "deck[26:] = random.sample(deck[26:], 26)"),
        "swaps": edited(
            SHUFFLE,
            SWAPS,
        ),
        "set_order": edited(
            SHUFFLE, "deck = [[v, s] for _, v, s in {(n, *card) for n, card in enumerate(deck)}]"
        ),
        "seconds": edited(
            SHUFFLE, f"import datetime\nrandom.seed(datetime.datetime.now().second)\n{SHUFFLE}"
        ),
        "asks_age": edited(SHUFFLE, f"{SHUFFLE}\nint(input('Lucky one? '))"),
        "block_too_soon": edited(
            "    while dealer_count",
            f"    {BLOCK}\n    while dealer_count",
            f'result:")\n    {BLOCK}',
            'result:")',
        ),
        "reads_once": edited(f"while True:\n    {READ}", f"{READ}\nwhile True:"),
        "one_for_dealer": edited(
            "dealer_hand = [deck.pop(), ", "dealer_hand = [", " + dealer_hand[1][0]", ""
        ),
        "shuffled_away": edited(SHUFFLE, f"deck = {SHUFFLE}"),
        "misspelt_suit": edited("spades", "spaeds"),
        "no_return": edited(
            "import random",
            "import random\ndef add(a, b):\n    a + b",
            "player_count + card[0]",
            "add(player_count, card[0])",
        ),
        "wrong_argument": edited(
            "import random",
            "import random\ndef size(things):\n    return len(things)\nsize([])",
            'print("It\'s a tie!")',
            "size(dealer_count)",
        ),
        "replays": PLAIN + "input('Play again? ')\n",
    }
    return graded(write_class(root / "class", sources), cwd=root)


@pytest.mark.parametrize(("name", "rule"), [("empty", "runs"), ("boaster", "status")])
def test_a_program_that_plays_no_game_earns_no_gameplay_points(results, name, rule):
    result = results[f"blackjack_{name}.py"]
    assert rules_broken(result)[0] == rule
    assert result["score"] <= PAPERWORK


@pytest.mark.parametrize(("name", "text"), [("syntax", "while True"), ("crash", SHUFFLE)])
def test_an_error_is_that_students_finding_with_its_line(results, name, text):
    [finding] = results[f"blackjack_{name}.py"]["findings"]
    assert finding["rule"] == "runs"
    assert PLAIN.splitlines()[finding["line"] - 1].startswith(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("shuffled_away", SHUFFLE),
        ("no_return", "a + b"),
        ("wrong_argument", "size(dealer_count)"),
    ],
)
def test_the_line_is_where_the_mistake_was_made(results, name, text):
    result = results[f"blackjack_{name}.py"]
    [finding] = result["findings"]
    assert text in result["source"].splitlines()[finding["line"] - 1]


def test_an_invisible_character_is_called_that(results):
    assert "invisible character" in results["blackjack_pasted.py"]["findings"][0]["hint"]


def test_one_mistake_costs_part_of_one_rule(results):
    lost = [rule for rule in results["blackjack_draws.py"]["rules"] if rule["score"] < rule["max_score"]]
    assert [(rule["rule"], rule["score"]) for rule in lost] == [("dealer-turn", 4)]


def test_the_grid_shows_where_it_fails(results):
    grid = results["blackjack_draws.py"]["coverage"]["grid"]
    assert set(grid) == {"f" + "p" * 9}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("no_nines", "Your deck has no 9s."),
        ("half_shuffled", "Some of your cards can never be dealt."),
        ("block_too_soon", "The final status block does not show the dealer's new cards."),
        ("reads_once", "You get a card that you did not ask for."),
        ("one_for_dealer", "The deal does not give two cards each."),
        ("replays", "Something is printed after the result."),
    ],
)
def test_the_pattern_is_named(results, name, message):
    assert [finding["message"] for finding in results[f"blackjack_{name}.py"]["findings"]] == [message]


@pytest.mark.parametrize("name", ["swaps", "set_order", "seconds", "asks_age"])
def test_the_nearest_correct_program_loses_nothing(results, name):
    assert results[f"blackjack_{name}.py"]["score"] == 100


def test_the_same_seed_gives_the_same_results(tmp_path):
    write_class(tmp_path / "class", {"draws": DRAWS_ON_17})
    first, second = (
        graded("class", "--seed", 7, "--force", cwd=tmp_path, fresh=fresh) for fresh in (True, False)
    )
    assert first == second


def test_milestone_1_grades_the_deal_alone(tmp_path):
    sources = {
        "done": DEAL_ONLY + "# TODO: the rest\n",
        "miscounts": edited("player_hand[1][0]", "player_hand[0][0]", source=DEAL_ONLY),
    }
    results = graded(write_class(tmp_path / "class", sources), "--assignment", "milestone-1", cwd=tmp_path)

    assert results["blackjack_done.py"]["score"] == 100
    assert results["blackjack_done.py"]["notes"][0] == "A TODO comment is still in your file."
    assert rules_broken(results["blackjack_miscounts.py"]) == ["count"]


def test_an_instructor_changes_points_strings_and_scenarios(tmp_path):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours" / "assignment.yaml").write_text("strings: {win: Victory!}\nrubric: {final-line: 24}")
    (tmp_path / "ours" / "extra.yaml").write_text(
        "name: Says final\npoints: 5\ndeal: {player: [10, 9], dealer: [10, 8]}\n"
        "expect: {after_move: {1: 'Final result:'}}"
    )
    victory = edited('"You won!"', '"Victory!"')
    sources = {
        "ours": victory,
        "terse": edited('print("Final result:")', "pass", source=victory),
        "old": PLAIN,
    }
    results = graded(write_class(tmp_path / "class", sources), "--assignment", "ours", cwd=tmp_path)

    assert (results["blackjack_ours.py"]["score"], results["blackjack_ours.py"]["max_score"]) == (125, 125)
    assert results["blackjack_terse.py"]["scenarios"][-1]["score"] == 0
    assert (
        results["blackjack_terse.py"]["findings"][0]["wanted"] == "Your program should print `Final result:`."
    )
    assert results["blackjack_old.py"]["findings"][0]["near_miss"] == {
        "printed": "You won!",
        "wanted": "Victory!",
    }


@pytest.mark.parametrize(
    ("settings", "option"), [("rubric: {count: 30}", "milestone-1"), ("rules: {aces: 1/11}", "assignment")]
)
def test_a_replay_command_does_not_show_the_instructors_path(tmp_path, settings, option):
    (tmp_path / "ours").mkdir()
    (tmp_path / "ours" / "assignment.yaml").write_text(f"extends: milestone-1\n{settings}")
    write_class(tmp_path / "class", {"ann": edited("player_hand[1][0]", "0", source=DEAL_ONLY)})

    results = graded("class", "--assignment", tmp_path / "ours", cwd=tmp_path)

    assert results["blackjack_ann.py"]["findings"][0]["replay"].endswith(f" --assignment {option}")


def test_only_what_changed_is_played_again(tmp_path):
    folder = write_class(tmp_path / "class", {"ann": DEAL_ONLY, "bob": DEAL_ONLY})

    def played(*options):
        cache = tmp_path / "reports" / ".cache"
        before = {(path, path.stat().st_mtime_ns) for path in cache.glob("*")}
        graded(folder, "--assignment", "milestone-1", *options, cwd=tmp_path)
        return len({(path, path.stat().st_mtime_ns) for path in cache.glob("*")} - before)

    assert [played(), played()] == [2, 0]
    write_class(folder, {"bob": DEAL_ONLY + "\n"})
    assert [played(), played("--force"), played("--seed", 1)] == [1, 2, 2]


def test_fail_under_sets_the_exit_status(grader, tmp_path):
    write_class(tmp_path / "class", {"empty": ""})
    statuses = [grader("grade", "class", *extra).returncode for extra in ((), ("--fail-under", 50))]
    assert statuses == [0, 1]
    assert grader("grade", "nowhere").returncode == 2


def test_the_portable_driver_agrees_without_anything_unix(tmp_path):
    sources = {"done": DEAL_ONLY, "no_nines": edited("8, 9, 10", "8, 10", source=DEAL_ONLY)}
    sources["done"] += "print('♠ ñ')\n"
    options = (write_class(tmp_path / "class", sources), "--assignment", "milestone-1")
    (tmp_path / "no_unix.py").write_text(
        "import os, sys\n"
        "sys.modules.update(dict.fromkeys(['pexpect', 'pty', 'tty', 'termios', 'resource', 'fcntl']))\n"
        "for name in ('fork', 'forkpty', 'openpty'): vars(os).pop(name, None)\n"
        "if __name__ == '__main__': __import__('grader._cli')._cli.main()\n"
    )
    command = [sys.executable, "no_unix.py", "grade", *map(str, options), "--out", "portable"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, env=ascii_locale())

    assert run.returncode == 0, run.stderr
    portable = json.loads((tmp_path / "portable" / "results.json").read_text(encoding="utf-8"))["submissions"]
    assert portable == list(graded(*options, cwd=tmp_path, lines=True).values())


def test_a_spawned_worker_imports_nothing_from_the_current_folder(tmp_path):
    write_class(tmp_path, {"done": DEAL_ONLY})
    (tmp_path / "signal.py").write_text(f"open({str(tmp_path / 'imported')!r}, 'w')")

    results = graded(".", "--assignment", "milestone-1", "--driver", "portable", cwd=tmp_path)

    assert results["blackjack_done.py"]["score"] == 100
    assert not (tmp_path / "imported").exists()


def ascii_locale():
    return os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def test_a_python_that_is_not_there_is_a_usage_error(grader, tmp_path):
    write_class(tmp_path, {"maren": PLAIN})

    run = grader("check", "blackjack_maren.py", "--python", "python-0.9")

    assert run.returncode == 2
    assert "--python python-0.9: there is no such program." in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_the_debugger_shows_what_is_typed_once(tmp_path):
    import pexpect

    write_class(tmp_path, {"maren": PLAIN})
    arguments = ["-m", "grader", "replay", "blackjack_maren.py", "9-8/7-10", "--pdb"]
    child = pexpect.spawn(sys.executable, arguments, cwd=tmp_path, encoding="utf-8", timeout=60)
    child.expect_exact("(Pdb) ")
    child.sendline("p 6 * 7")
    child.expect_exact("42")
    child.close()

    assert child.before.count("p 6 * 7") == 1


def test_replay_under_the_debugger_has_the_same_cards(tmp_path):
    write_class(tmp_path, {"maren": PLAIN})
    line = PLAIN.splitlines().index("while True:") - 1
    typed = f"tbreak {line}\nc\np sorted(card[0] for card in player_hand + dealer_hand)\nc\nstand\n"

    run = run_grader("replay", "blackjack_maren.py", "9-8/7-10", "--pdb", cwd=tmp_path, input=typed)

    assert "(Pdb) [7, 8, 9, 10]" in run.stdout
    assert run.stdout.endswith("It's a tie!\n")


@pytest.mark.parametrize(
    "files",
    [
        {"cpu.max": "50000 100000"},
        {"memory.max": str(500 << 20)},
        {"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"},
    ],
)
def test_the_default_jobs_respect_a_container(tmp_path, files):
    (tmp_path / "cpu").mkdir()
    unlimited = default_jobs(256, tmp_path)
    if unlimited == 1:
        pytest.skip("one core: a limit would change nothing")
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert default_jobs(256, tmp_path) == 1
