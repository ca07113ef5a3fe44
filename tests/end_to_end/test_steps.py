"""The examples in docs/steps.md and docs/students-tests.md: each passes its program and finds mistakes."""

import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from conftest import ROOT, edited, run_grader
from downloads import write_files

from grader._batch.job import grade, new_job
from grader._intake import read_file

pytestmark = pytest.mark.slow

BLOCK = re.compile(r"```(?:python|yaml)\n(.*?)```", re.DOTALL)
SECTIONS = (ROOT / "docs" / "steps.md").read_text(encoding="utf-8").split("\n## ")[1:]
EXAMPLES = {section.partition("\n")[0]: BLOCK.findall(section) for section in SECTIONS}
NUMBERS, ENDINGS, FILES, NETWORK, FUNCTIONS, OBJECTS, SOURCE = EXAMPLES
RIGHT, FAULTY, SETTINGS, TESTS, SCENARIOS = BLOCK.findall(
    (ROOT / "docs" / "students-tests.md").read_text(encoding="utf-8")
)


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    """Loading each proves it by the manual's program."""
    found = {}
    for title, (solution, scenarios) in EXAMPLES.items():
        files = {
            "assignment.yaml": "kind: dialogue\ntitle: Task\nsolution: solution.py\n",
            "solution.py": solution,
            "scenarios.yaml": scenarios,
        }
        found[title] = new_job(str(write_files(tmp_path_factory.mktemp("task"), files)), no_lines=True)
    return found


def result_of(job, folder, files):
    """The first of the files is the program."""
    write_files(folder, files)
    return grade(read_file(folder / next(iter(files)), job.naming), job)


def changed(title, old, new):
    return {"task.py": edited(old, new, source=EXAMPLES[title][0])}


def told(finding):
    return f"{finding.message} {finding.seen} {finding.wanted}"


@pytest.mark.parametrize(
    ("title", "old", "new"),
    [
        (NUMBERS, "bill / 3:", "bill / 3 + 0.004:"),
        (ENDINGS, 'sys.exit("Usage: join.py SEPARATOR")', 'print("Usage"); sys.exit(2)'),
        (
            FILES,
            'with open("visitors.txt", "a") as file:',
            'with open("visitors.txt", "a", newline="\\r\\n") as file:',
        ),
        (NETWORK, "date.today()", "datetime.now()"),
        (FUNCTIONS, 'ValueError("no numbers")', 'UnicodeError("a kind of ValueError")'),
        (OBJECTS, "class Account:", "mine = input('Whose? ') if False else 0\nclass Account:"),
        (SOURCE, "best = numbers[0]", "max = best = numbers[0]  # no sorted() here\n    print(max)"),
    ],
)
def test_a_program_that_is_right_in_another_way_gets_full_marks(jobs, tmp_path, title, old, new):
    result = result_of(jobs[title], tmp_path, changed(title, old, new))

    assert (result.score, result.findings) == (100, ())


MISTAKES = [
    (NUMBERS, "bill / 3:.2f", "bill / 3:.1f", "The last line must be `Each pays $0.33`"),
    (NUMBERS, "Thank you!", "Bye", "It must print `thank you` or `thanks` there"),
    (NUMBERS, "R-", "N-", "It must print a receipt number, such as R-0042 there"),
    (
        ENDINGS,
        'sys.exit("Usage: join.py SEPARATOR")',
        'sys.exit(print("Usage"))',
        "ended with the exit status 0",
    ),
    (ENDINGS, "except EOFError", "except KeyError", "crashed with an EOFError after Ctrl-D"),
    (ENDINGS, "!= 2", "> 2", "It asked another question when it was given no arguments"),
    (OBJECTS, "self.balance += amount", "raise ValueError", "crashed with a ValueError in `mine.deposit(1)`"),
    (ENDINGS, "break", "pass", "It asked another question after Ctrl-D"),
    (FILES, '"a"', '"w"', "Its line 1 is `Cleo`. It must have the line `Ada`"),
    (FILES, ' + "\\n"', "", "It printed `Visitor 1` after `Ben`. It must print the number 2"),
    (NETWORK, "%A", "%B", "It printed `February: -3 degrees`"),
    (NETWORK, "OSError", "KeyError", "crashed with an URLError"),
    (
        FUNCTIONS,
        'print(f"Hello, {name}!")',
        'return f"Hello, {name}!"',
        "printed nothing, and returned `'Hello, Sam!'`",
    ),
    (FUNCTIONS, "Hello, ", "Hello ", "printed `Hello Sam!` It must be `Hello, Sam!`"),
    (FUNCTIONS, '("1", "2", "3")', '("0", "1", "2")', "`ask_for_level()` ended after `0`"),
    (FUNCTIONS, '("1", "2", "3")', '("1",)', "`ask_for_level()` asked again after `2`"),
    (
        FUNCTIONS,
        "return sorted(numbers)",
        "numbers.sort()\n    return numbers",
        "left `[3.5, 1, 2.25]` as `[1, 2.25, 3.5]`",
    ),
    (
        FUNCTIONS,
        "raise ValueError",
        "return print",
        "printed `no numbers` and returned `None`. It must raise `ValueError`",
    ),
    (FUNCTIONS, "if not numbers", "if False", "raised `IndexError: list index out of range`"),
    (OBJECTS, "+= amount", "-= amount", "`mine.balance` gave `-1`. It must be `1`"),
    (OBJECTS, "def deposit", "def add", "'Account' object has no attribute 'deposit'"),
    (OBJECTS, "class Account", "class account", "nothing called `Account`"),
    (
        SOURCE,
        "return best",
        "numbers.sort()\n    return best",
        "uses `.sort()`. The grader read your code, and found it on line 6",
    ),
    (SOURCE, "def largest", "def biggest", "does not use `def largest`"),
]


@pytest.mark.parametrize(("title", "old", "new", "words"), MISTAKES)
def test_each_mistake_is_told(jobs, tmp_path, title, old, new, words):
    result = result_of(jobs[title], tmp_path, changed(title, old, new))

    assert result.score < 100
    assert [finding for finding in result.findings if words in told(finding)], list(
        map(told, result.findings)
    )


@pytest.mark.parametrize(
    ("title", "old", "new", "line"),
    [(FILES, ' + "\\n"', ' + " "', 2), (OBJECTS, "+= amount", "-= amount", 6)],
)
def test_the_line_is_found_in_an_earlier_run_or_an_earlier_call(jobs, tmp_path, title, old, new, line):
    job = replace(jobs[title], assignment=replace(jobs[title].assignment, find_lines=True))

    assert result_of(job, tmp_path, changed(title, old, new)).findings[0].line == line


@pytest.mark.parametrize("source", ["def f(: ...(((", "def f(): ..."])
def test_a_program_that_gets_nothing_right_earns_nothing_for_what_it_does_not_use(tmp_path, source):
    scenarios = (
        "{name: One, points: 5, steps: [{call: f(), returns: 1}]}\n---\n"
        "{name: By hand, points: 5, steps: [never_uses: sorted()]}"
    )
    files = {"assignment.yaml": "kind: dialogue\n", "scenarios.yaml": scenarios}
    job = new_job(str(write_files(tmp_path / "task", files)), no_lines=True)

    assert result_of(job, tmp_path / "ada", {"task.py": source}).score == 0


def test_a_function_that_always_raises_earns_nothing_where_it_should(tmp_path):
    scenarios = (
        "{name: Good, steps: [{call: f(1), returns: 1}]}\n---\n"
        "{name: Bad, steps: [{call: f(-1), raises: ValueError}]}"
    )
    files = {"assignment.yaml": "kind: dialogue\n", "scenarios.yaml": scenarios}
    job = new_job(str(write_files(tmp_path / "task", files)), no_lines=True)

    result = result_of(job, tmp_path / "ada", {"task.py": "def f(n):\n    raise ValueError"})

    assert [rule.score for rule in result.rules if rule.rule == "functions"] == [0]


def test_each_step_is_a_test_under_pytest_and_a_hidden_one_gives_nothing_away(tmp_path):
    solution, scenarios = EXAMPLES[FILES]
    scenarios = edited("name: A name is", "hidden: true\nname: A name is", source=scenarios)
    scenarios += "---\nname: Closes its files\nsteps: [uses: try]\n"
    files = {"assignment.yaml": "kind: dialogue\ntitle: Task\n", "scenarios.yaml": scenarios}
    write_files(tmp_path / "task", files)
    write_files(tmp_path / "class", {"task_ada.py": edited('"a"', '"w"', source=solution)})

    command = [sys.executable, "-m", "pytest", "--grader-assignment=task", "class"]
    tested = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    checked = run_grader(
        "check", "class/task_ada.py", "--assignment", "task", "--html", "--no-lines", cwd=tmp_path
    )

    assert "does not use `try`" in tested.stdout
    assert "It must print the number 2" in tested.stdout
    [page] = (tmp_path / "class").glob("*.html")
    assert "The program is run again" in page.read_text(encoding="utf-8")
    assert "Cleo" not in checked.stdout + page.read_text(encoding="utf-8")


def test_a_file_left_from_the_students_own_testing_costs_nothing(jobs, tmp_path):
    files = {"task.py": EXAMPLES[FILES][0], "visitors.txt": "Me\nMyself\n"}

    assert result_of(jobs[FILES], tmp_path, files).score == 100


def test_so_does_one_of_their_own_naming_whether_or_not_the_program_needs_it(tmp_path):
    solution, scenarios = EXAMPLES[FILES]
    task = {"assignment.yaml": "kind: dialogue\n", "scenarios.yaml": scenarios.partition("---\n")[2]}
    job = new_job(str(write_files(tmp_path / "task", task)), no_lines=True)
    own = solution.replace("visitors.txt", "guests.txt")
    needs_it = 'open("guests.txt").close()\n' + own

    assert result_of(job, tmp_path / "ann", {"task.py": own, "guests.txt": "Me\nMyself\n"}).passed
    assert result_of(job, tmp_path / "bo", {"task.py": needs_it, "guests.txt": ""}).passed
    assert not result_of(
        job, tmp_path / "cy", {"task.py": own.replace('"a"', '"w"'), "guests.txt": ""}
    ).passed


@pytest.mark.parametrize(
    ("title", "old", "new", "typed", "printed"),
    [
        (FILES, ' + "\\n"', "", "Ben\n", "Visitor 1"),
        (ENDINGS, "sys.argv[1].join", "(2 * sys.argv[1]).join", "a\nb\n", "a++b"),
        (OBJECTS, "+= amount", "-= amount", "", ">>> mine.balance\n-1"),
    ],
)
def test_a_replay_has_all_that_its_run_was_given(jobs, tmp_path, title, old, new, typed, printed):
    [finding] = result_of(jobs[title], tmp_path, changed(title, old, new)).findings
    option = jobs[title].assignment.option

    replay = run_grader(
        "replay", "task.py", finding.game.code, "--assignment", option, cwd=tmp_path, input=typed
    )

    assert printed in replay.stdout


def test_a_students_copy_has_the_same_scenarios(tmp_path):
    solution, scenarios = EXAMPLES[FUNCTIONS]
    solution += "\ndef save(text):\n    open('out.bin', 'wb').write(text.encode())\n"
    scenarios = scenarios.replace("Hello, Sam!", "<solution>") + (
        "---\nname: Saves\nsteps:\n  - do: save('a')\n  - file: out.bin\n    same_as: <solution>\n"
        "---\nname: Secret\nhidden: true\narguments: swordfish\nsteps:\n  - exit: 0\n"
    )
    settings = "kind: dialogue\ntitle: Task\nsolution: solution.py\n"
    write_files(
        tmp_path / "task", {"assignment.yaml": settings, "solution.py": solution, "s.yaml": scenarios}
    )
    run_grader("bundle", "students", "--assignment", "task", "--out", "out", cwd=tmp_path)
    job = new_job(str(tmp_path / "out" / "assignment"), no_lines=True)

    result = result_of(job, tmp_path, {"task.py": solution.replace("encode()", "encode() * 2")})

    assert [finding.kind for finding in result.findings] == ["wrong-file"]
    assert not any("swordfish" in path.read_text() for path in (tmp_path / "out").rglob("*.*"))


# The student's own tests


@pytest.fixture(scope="module")
def testing(tmp_path_factory):
    files = {
        "assignment.yaml": SETTINGS,
        "scenarios.yaml": SCENARIOS,
        "solution.py": TESTS,
        "versions/right.py": RIGHT,
        "versions/no_capitals.py": FAULTY,
    }
    return new_job(str(write_files(tmp_path_factory.mktemp("testing"), files)))


def test_tests_are_run_with_the_teachers_module_and_not_the_students(testing, tmp_path):
    files = {"test_names.py": TESTS, "names.py": "def initials(name): return 'wrong'"}

    assert result_of(testing, tmp_path, files).score == 100


def test_a_mistake_that_the_tests_miss_is_told(testing, tmp_path):
    result = result_of(testing, tmp_path, {"test_names.py": edited('"ada"', '"Ada"', source=TESTS)})

    assert [(each.kind, each.game) for each in result.findings] == [("missed-bug", None)]
    assert not result.notes


def test_a_test_that_always_fails_catches_nothing_and_prints_nothing(testing, tmp_path):
    spying = edited(
        'assert initials("ada") == "A"', "print(initials.__code__.co_names)\n    assert False", source=TESTS
    )

    result = result_of(testing, tmp_path, {"test_names.py": spying})

    assert [(each.seen, each.line) for each in result.findings] == [
        ("`test_small_letters` failed on line 10.", 10)
    ]
    assert [each.status for each in result.scenarios] == ["failed", "failed"]
    assert "split" not in repr(result)


def test_only_gradescope_gets_the_teachers_modules(testing, tmp_path):
    option = testing.assignment.option
    run_grader("bundle", "students", "--assignment", option, "--out", "out", cwd=tmp_path)
    run_grader("bundle", "gradescope", "--assignment", option, "--out", "g.zip", cwd=tmp_path)

    assert not any("word[0]" in path.read_text() for path in (tmp_path / "out").rglob("*.*"))
    assert "assignment/versions/right.py" in zipfile.ZipFile(tmp_path / "g.zip").namelist()
    copy = new_job(str(tmp_path / "out" / "assignment"))
    assert result_of(copy, tmp_path, {"test_names.py": TESTS, "names.py": RIGHT}).score == 100


def test_a_hang_in_another_scenario_does_not_cut_the_tests_short(tmp_path):
    files = {
        "assignment.yaml": "kind: dialogue\ntitle: Names\nlimits: {cpu_seconds: 0.5}\n",
        "scenarios.yaml": "{name: Ends, steps: [exit: 0]}\n---\n{name: Tests, steps: [tests: names.py]}\n",
    }
    job = new_job(str(write_files(tmp_path / "task", files)), no_lines=True)
    work = {
        "names.py": RIGHT + "while __name__ == '__main__': pass",
        "test_names.py": TESTS + "import time\nwhile time.process_time() < 0.4: pass",
    }

    assert [each.status for each in result_of(job, tmp_path / "ada", work).scenarios] == ["failed", "passed"]


def test_a_programs_tests_go_with_it(tmp_path):
    files = {
        "assignment.yaml": "kind: dialogue\ntitle: Names\nfile_name: names_<name>.py\n",
        "scenarios.yaml": "name: Own tests\nsteps:\n  - tests: names.py\n",
    }
    job = new_job(str(write_files(tmp_path / "task", files)), driver="portable")

    result = result_of(job, tmp_path / "class", {"names_ada.py": FAULTY, "test_names_ada.py": TESTS})

    assert result.findings[0].seen == "`test_small_letters` failed on line 9 of test_names_ada.py."
