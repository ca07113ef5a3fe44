"""The package as a user gets it: from a wheel, in a fresh environment, away from the checkout."""

import io
import json
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest
from conftest import PLAIN, ROOT, write_class
from test_confinement import CONFINED

from grader._course.wheel import own_wheel

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_nothing_to_hand_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert "grader/_scenarios/classic/assignment.yaml" in files
    assert {name.split("/")[0].split("-")[0] for name in files} == {"grader", "blackjack_grader"}
    assert [n for n, data in files.items() if n.endswith(".py") and b"def print_game_status" in data] == []


def test_the_wheel_in_a_bundle_holds_what_the_built_one_does(wheel):
    built, packed = (
        {name for name in zipfile.ZipFile(each).namelist() if name.startswith("grader/")}
        for each in (wheel, io.BytesIO(own_wheel().data))
    )
    assert packed == built


@pytest.fixture(scope="module")
def python(wheel, tmp_path_factory):
    """One that has the wheel installed."""
    tmp_path = tmp_path_factory.mktemp("installed")
    venv.create(tmp_path / "venv")
    site = next((tmp_path / "venv").rglob("site-packages"))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    # The dependencies are borrowed, to need no network. A plain path brings no editable install.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return next(p for p in (tmp_path / "venv/bin/python", tmp_path / "venv/Scripts/python.exe") if p.exists())


def test_the_installed_wheel_grades_from_anywhere(python, tmp_path):
    write_class(tmp_path / "class", {"maren": PLAIN})

    run = subprocess.run([python, "-m", "grader", "grade", "class", "--fail-under", "100"], cwd=tmp_path)

    assert run.returncode == 0
    assert (tmp_path / "reports" / "index.html").exists()


BORROWS = {
    "imports": "from grader._blackjack.game.reference import Narrator",
    "imports_by_name": "import importlib\nimportlib.import_module('grader._blackjack.game.reference')",
    "reads": "print(open({scenario!r}).read())",
}
BENEATH_PYTHON = "import ctypes\nprint(ctypes.CDLL(None).open({scenario!r}.encode(), 0))\n1 / 0"


def test_a_program_can_neither_import_nor_read_the_installed_grader(python, tmp_path):
    scenario = str(next(python.parent.parent.rglob("_scenarios/classic/assignment.yaml")))
    sources = BORROWS | ({"beneath": BENEATH_PYTHON} if CONFINED else {})
    write_class(tmp_path / "class", {name: each.format(scenario=scenario) for name, each in sources.items()})

    subprocess.run([python, "-m", "grader", "grade", "class", "--no-lines"], cwd=tmp_path, check=True)

    results = json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"]
    assert len(results) == len(sources)
    for result in results:
        crash = result["findings"][0]
        if "beneath" in result["file"]:
            assert crash["game"]["lines"][0]["text"] == "-1"
        else:
            assert "a program being graded may not" in crash["seen"]
