"""`grader check`, as a student runs it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from conftest import PLAIN, ROOT, write_class
from downloads import write_zip, zip_bytes

pytestmark = pytest.mark.slow

QUICK = ("--assignment", "milestone-1")
BROKEN = "# Ann\nprint(\n"
CRASHES_IN_COLOUR = '# Ann\nraise ValueError("\\x1b]0;title\\x07\\u202e")  # \x1b[2J\n'


@pytest.fixture
def terminal(tmp_path):
    """Start the command on an 80 by 24 terminal."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    import pexpect

    started = []

    def start(*args, **variables):
        unset = ("NO_COLOR", "COLUMNS", "LINES")
        env = {k: v for k, v in os.environ.items() if k not in unset} | {"TERM": "xterm"} | variables
        command = ["-m", "grader", "check", *args]
        started.append(
            pexpect.spawn(
                sys.executable, command, 120, cwd=tmp_path, env=env, encoding="utf-8", dimensions=(24, 80)
            )
        )
        return started[-1]

    yield start
    for child in started:
        child.close(force=True)


def test_a_correct_program_is_ready_to_hand_in(grader, tmp_path):
    write_class(tmp_path, {"maren": PLAIN})
    run = grader("check")

    assert run.returncode == 0
    assert "100 out of 100" in run.stdout and "Ready to hand in" in run.stdout
    assert "its whole checklist" in run.stdout and "\x1b" not in run.stdout


@pytest.mark.parametrize(
    ("name", "shown"),
    [("farid_lockhart", "while dealer_count <= 17:"), ("hamish_tanaka", "`i` in place of `o`")],
)
def test_one_bug_fits_one_screen(terminal, tmp_path, name, shown):
    shutil.copy(ROOT / "submissions" / f"blackjack_{name}.py", tmp_path)
    child = terminal(NO_COLOR="1")
    output = child.read()
    lines = output.partition("come next.\r\n\r\n")[2].splitlines()  # after the first sight of the mistake

    assert child.wait() == 1
    assert len(lines) <= 22 and max(map(len, lines)) <= 80
    assert lines[2].startswith("Fix this first")
    assert shown in output and f"grader replay blackjack_{name}.py" in output
    assert "\x1b" not in output


def test_a_students_escape_codes_never_reach_a_colour_terminal(terminal, tmp_path):
    write_class(tmp_path, {"ann": CRASHES_IN_COLOUR})
    output = terminal(*QUICK).read()

    assert "\x1b[31m" in output and r"\x1b[2J" in output
    assert not any(code in output for code in ("\x1b]", "\x07", "\u202e", "\x1b[2J"))


def test_watch_checks_again_at_each_save(terminal, tmp_path):
    write_class(tmp_path, {"ann": BROKEN})
    child = terminal("--watch", *QUICK)
    child.expect("Python cannot read your program")
    child.expect("Watching")

    (tmp_path / "blackjack_ann.py").unlink()
    write_class(tmp_path, {"ann": PLAIN})
    child.expect("This milestone is done")
    child.expect("Watching")
    child.sendintr()
    child.expect("Stopped")


@pytest.mark.parametrize(
    ("sources", "said"),
    [({}, "there is no blackjack_*.py"), ({"ann": "", "bo": ""}, "blackjack_ann.py, blackjack_bo.py")],
)
def test_it_does_not_guess_which_file(grader, tmp_path, sources, said):
    write_class(tmp_path, sources)
    run = grader("check")

    assert run.returncode == 2 and said in run.stderr


def test_it_warns_of_a_file_that_hides_a_module(grader, tmp_path):
    (write_class(tmp_path / "work", {"ann": BROKEN}) / "random.py").touch()

    assert "Warning: rename random.py" in grader("check", "work/blackjack_ann.py", *QUICK).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="BROWSER is a command line here")
def test_open_writes_the_page_and_hands_it_to_the_browser(grader, tmp_path):
    write_class(tmp_path, {"ann": BROKEN})
    report = tmp_path / "blackjack_ann_report.html"

    assert report.name in grader("check", "--html", *QUICK).stdout
    assert "Python cannot read your program" in report.read_text(encoding="utf-8")
    run = grader("check", "--open", *QUICK, env=os.environ | {"BROWSER": "echo opened %s"})
    assert f"opened {report.as_uri()}" in run.stdout


def test_html_does_not_replace_a_students_own_file(grader, tmp_path):
    mine = write_class(tmp_path, {"ann": BROKEN}) / "blackjack_ann_report.html"
    mine.write_text("my essay")

    run = grader("check", "--html", *QUICK)

    assert run.returncode == 2 and "Fix this first" in run.stdout
    assert mine.read_text() == "my essay"


@pytest.mark.skipif(sys.platform != "linux", reason="relies on the limit for a file's name")
def test_a_page_that_cannot_be_written_does_not_cost_the_feedback(grader, tmp_path):
    write_class(tmp_path, {"a" * 230: BROKEN})  # unlike a read-only folder, this stops root too

    run = grader("check", "--html", *QUICK)

    assert "Python cannot read your program" in run.stdout
    assert run.returncode == 2 and "_report.html" in run.stderr


def test_a_hidden_scenario_stays_hidden(grader, tmp_path):
    course = tmp_path / "course"
    course.mkdir()
    (course / "assignment.yaml").write_text("extends: classic\n")
    (course / "hidden.yaml").write_text(
        "name: Rhubarb\nhidden: true\ndeal: {player: [10, 9], dealer: [10, 8]}\nmoves: [rhubarb, stand]\n"
    )
    picky = (
        "def input(prompt, ask=input):\n    move = ask(prompt)\n    assert move[:3] != 'rhu'\n    return move"
    )
    write_class(tmp_path, {"ann": f"# Ann\n{picky}\n{PLAIN}"})
    run = grader("check", "--assignment", "course")

    assert "A hidden game shows a mistake" in run.stdout
    assert "rhubarb" not in run.stdout.lower()


def test_a_plain_check_loads_no_heavy_library(grader, tmp_path):
    write_class(tmp_path, {"ann": BROKEN})
    imports = grader("check", *QUICK, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()

    assert "grader._output.terminal.feedback" in imports
    assert not {"flask", "jinja2", "pygments", "rich"} & set(imports)


def test_a_misnamed_program_is_found_and_told_about_its_name(grader, tmp_path):
    (tmp_path / "Blackjack.py").write_text(PLAIN, encoding="utf-8")
    (tmp_path / "old blackjack.py").mkdir()

    run = grader("check", "--assignment", "milestone-1")

    assert (run.returncode, "(file-name)" in run.stdout) == (1, True)


def hide_modules(folder):
    for name in ("random", "string"):
        (folder / f"{name}.py").write_text("raise SystemExit('the student’s own')", encoding="utf-8")


def test_python_m_grader_imports_nothing_from_the_students_folder(grader, tmp_path):
    hide_modules(write_class(tmp_path, {"ann": PLAIN}))

    run = grader("check", *QUICK)

    assert "100 out of 100" in run.stdout and "Warning: rename random.py" in run.stdout


def test_an_uninstalled_checkout_runs_with_spawned_workers(tmp_path):
    for name in ("grader", "scenarios", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    hide_modules(tmp_path)
    write_class(tmp_path / "class", {"ann": PLAIN})
    # -S and a plain path bring the dependencies without the editable install.
    env = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    command = [sys.executable, "-S", "-m", "grader", "grade", "class", "--driver", "portable", *QUICK]

    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")

    assert "1 done" in run.stdout, run.stderr


def test_check_and_replay_take_the_path_in_the_reports(grader, tmp_path):
    own = zip_bytes({"work/blackjack_ann.py": PLAIN})
    write_zip(tmp_path / "class.zip", {"leeann_4101_90017_work.zip": own, "cut.zip": own[:40]})
    grader("grade", "class.zip", *QUICK)
    file = json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"][0]["file"]

    assert "100 out of 100" in grader("check", file, "--html", *QUICK).stdout
    assert (tmp_path / "blackjack_ann_report.html").exists()
    assert "Your count: 18" in grader("replay", file, "10-8/10-7", *QUICK, input="stand\n").stdout
    assert "class.zip holds no such file" in grader("check", "class.zip/a.py", *QUICK).stderr
    assert "cut.zip: zip refused" in grader("check", "class.zip/cut.zip/a.py", *QUICK).stderr


def test_a_crash_names_the_line_of_its_cause_as_well(grader, tmp_path):
    write_class(tmp_path, {"maren": PLAIN.replace("random.shuffle", "deck = random.shuffle")})

    assert ":  deck = random.shuffle(deck)" in grader("check").stdout.partition("Look at line")[2]
