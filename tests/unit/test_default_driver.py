"""Which driver each command gets on each system. No sandbox is started here."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import grader
from grader import UsageError
from grader._batch.job import new_job
from grader._cli import cli
from grader._runner import choose
from grader._runner.messages import Ready
from grader._runner.wasm import deno, images

SYSTEMS = {
    "Windows": ("win32", ""),
    "macOS": ("darwin", ""),
    "Linux without Landlock": ("linux", "this kernel has no Landlock"),
    "Linux without seccomp": ("linux", "this kernel refused seccomp"),
}


@pytest.fixture
def be_on(monkeypatch):
    def be_on(platform, why_not=""):
        monkeypatch.setattr(choose, "sys", SimpleNamespace(platform=platform, executable=sys.executable))
        monkeypatch.setattr(choose, "probe", lambda limits, host: Ready(not why_not, why_not, "3.12.0"))

    monkeypatch.delenv("GRADER_DRIVER", raising=False)
    monkeypatch.setattr(choose, "_why_not_confined", choose._why_not_confined.__wrapped__)
    monkeypatch.setattr(deno, "find_deno", lambda: "deno")
    monkeypatch.setattr(images, "sandbox_folder", lambda deno: Path("sandbox"))
    return be_on


@pytest.fixture
def with_no_sandbox(be_on, monkeypatch, tmp_path):
    """A Mac on which the sandbox cannot start, in a folder with one program."""

    def fail():
        raise UsageError("Deno is not installed.")

    be_on("darwin")
    monkeypatch.setattr(deno, "find_deno", fail)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "blackjack_ann.py").write_text("")


@pytest.mark.parametrize("system", SYSTEMS)
def test_where_the_kernel_cannot_confine_only_ones_own_work_is_run_outside_the_sandbox(be_on, system):
    be_on(*SYSTEMS[system])

    assert new_job().host.driver == choose.driver_in_force("auto") == "wasm"
    assert new_job(own_work=True).host.driver != "wasm"
    assert choose.confining_host(require_confinement=True).driver == "wasm"


def test_a_linux_that_confines_needs_no_sandbox(be_on):
    be_on("linux")

    assert new_job().host.driver == choose.driver_in_force("auto") == choose.find_host().driver


def test_a_driver_that_is_named_is_used_and_the_option_comes_before_the_environment(be_on, monkeypatch):
    be_on("win32")
    monkeypatch.setenv("GRADER_DRIVER", "portable")

    assert new_job().host.driver == choose.driver_in_force("auto") == "portable"
    assert new_job(driver="wasm").host.driver == "wasm"
    monkeypatch.setenv("GRADER_DRIVER", "none")
    with pytest.raises(UsageError, match="GRADER_DRIVER is 'none'"):
        new_job()


def test_naming_a_python_does_not_leave_the_sandbox_unasked(be_on):
    be_on("win32")

    with pytest.raises(UsageError, match=r"a Python of its own.*--driver portable"):
        new_job(python=sys.executable)


@pytest.mark.parametrize(
    "command",
    ["grade class", "replay class/blackjack_ann.py seed-1", "autograde gradescope class"],
)
def test_a_command_whose_sandbox_cannot_start_says_why_and_stops(with_no_sandbox, command):
    run = CliRunner().invoke(cli, command.split())
    said = " ".join(f"{run.output} {run.exception}".split())

    assert run.exit_code
    for words in (
        "only Linux can confine",
        "no program was run: Deno is not installed.",
        "--driver portable",
    ):
        assert words in said
    assert not list(Path().rglob("results.json"))


@pytest.mark.parametrize(
    "call", [lambda: grader.grade_file("class/blackjack_ann.py"), lambda: grader.grade_folder("class")]
)
def test_so_does_the_api(with_no_sandbox, call):
    with pytest.raises(UsageError, match="The sandbox could not start"):
        call()
