"""Builds the page of `grader bundle browser`, and uses it as a student does."""

import json

from conftest import RUNTIME, needs_runtime, run_grader  # noqa: F401

PATIENCE = 240_000  # ms


def build(folder, *args):
    run = run_grader("bundle", "browser", "--runtime", RUNTIME, *args, cwd=folder)
    assert run.returncode == 0, run.stderr
    return folder / "check.html"


def open_page(browser, path, offline=True):
    page = browser.new_context(offline=offline).new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(path.as_uri())
    return page


def after(page, action):
    """The mark and findings of the check that `action` starts; None if the page shows an error."""
    page.evaluate("delete document.getElementById('report').dataset.result")
    action()
    page.wait_for_selector("body:not(.busy) #report[data-result]", state="attached")
    return json.loads(page.get_attribute("#report", "data-result"))


def check(page, source, name="blackjack_maren_tolliver.py"):
    data = source if isinstance(source, bytes) else source.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    return after(page, lambda: page.set_input_files("#file", file))


def set_to(page, assignment):
    """The page, checking for this assignment. A test that is not about play takes the quick milestone."""
    page.wait_for_selector("body:not(.busy)")
    if page.input_value("#assignment") != assignment:
        check(page, "")
        after(page, lambda: page.select_option("#assignment", assignment))
    return page


def in_short(result):
    """One of `results.json`, as `check` gives it."""
    findings = [[finding["rule"], finding["kind"], finding["line"]] for finding in result["findings"]]
    return {"score": result["score"], "findings": findings}
