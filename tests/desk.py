"""A class of invented students, and `grader review` on it. Import the `desks` fixture to use it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from html import unescape
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import pytest
import yaml
from conftest import PLAIN, PROGRAMS, edited, run_grader, write_class

CORPUS = PROGRAMS / "corpus" / "programs"
DRAWS_ON_17 = edited("< 17", "<= 17")


def slow_by(seconds):
    """For `before`: the server waits this long on either side of each change, and after drawing each page."""
    return f"""
import flask, time
answer = flask.Flask.full_dispatch_request
def slowly(app):
    time.sleep({seconds} * (flask.request.method == "POST"))
    response = answer(app)
    time.sleep({seconds} * ("." not in flask.request.path))
    return response
flask.Flask.full_dispatch_request = slowly
"""


SLOW = slow_by(0.25)


def signed(name, source):
    return f"# {name}\n" + source.partition("\n")[2]


def grade(cwd, *args):
    """Each student's result by their name."""
    run = run_grader("grade", *args, "--no-lines", cwd=cwd)
    assert run.returncode == 0, run.stdout + run.stderr
    return results(cwd), run.stdout


def grade_ann_and_bo(folder):
    """Ann's program is right, and Bo's dealer draws on 17."""
    programs = {"ann_ash": signed("Ann Ash", PLAIN), "bo_beech": signed("Bo Beech", DRAWS_ON_17)}
    write_class(folder / "class", programs)
    grade(folder, "class")
    return folder


def results(cwd):
    found = json.loads((cwd / "reports" / "results.json").read_bytes())
    return {result["student"]: result for result in found["submissions"]}


def saved(cwd):
    path = cwd / "reports.review.yaml"
    return yaml.safe_load(path.read_bytes()) if path.exists() else {}


def until(look, seconds=60):
    """What `look` finds, once it finds something."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


class Desk:
    def __init__(self, cwd, *args, before="", browser=""):
        """`before` is Python that runs in the server before it starts. `browser` is a command to open it."""
        script = f"{before}\nimport runpy; runpy.run_module('grader', run_name='__main__')"
        command = [sys.executable, "-c", script, "review", *([] if browser else ["--no-open"]), *args]
        env = {**os.environ, "BROWSER": browser}
        self.process = subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.PIPE, encoding="utf-8")
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def ask(self, path, body=None, **headers):
        """The status and the text."""
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, {"Content-Type": "application/json", **headers})
        try:
            with build_opener(ProxyHandler({})).open(request) as response:
                self.last_headers = response.headers
                return response.status, response.read().decode()
        except HTTPError as error:
            return error.code, error.read().decode()

    def comment(self, file, text):
        """Add one as the page does. Returns the status."""
        status, page = self.ask(f"student?file={file}")
        viewing = json.loads(unescape(re.search('data-viewing="(.*?)"', page)[1])) if status == 200 else {}
        change = {"at": ["comments", uuid4().hex], "value": {"text": text}, "was": None}
        return self.ask("change", change | viewing)[0]

    def stop(self):
        """As with Ctrl-C. Returns what it printed."""
        self.process.send_signal(signal.SIGINT)
        said, _ = self.process.communicate()
        assert self.process.returncode == 0
        return said


@pytest.fixture
def desks():
    started = []

    def start(cwd, *args, **options):
        started.append(Desk(cwd, *args, **options))
        return started[-1]

    yield start
    for desk in started:
        if desk.process.returncode is None:
            desk.process.kill()
            desk.process.communicate()


@pytest.fixture
def tabs(chromium):
    """Opens tabs of one browser, on a Chromebook's screen. An error in a script fails the test."""
    context, errors = chromium.new_context(viewport={"width": 1366, "height": 650}), []
    context.set_default_timeout(20_000)

    def open_tab():
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error.stack))
        tab.on("dialog", lambda dialog: dialog.accept())
        return tab

    yield open_tab
    context.close()
    assert not errors


def status(page):
    """What the page says once a change has been dealt with."""
    page.wait_for_function("() => document.body.ariaBusy === 'false'")
    return page.locator("#status").inner_text()


def open_student(page, desk, name):
    page.goto(desk.url)
    page.get_by_role("link", name=name).click()
    page.get_by_role("heading", name=name).wait_for()


def comment(page, text, line=None):
    if line:
        page.locator(f"#line-{line}").click()
    else:
        page.keyboard.press("c")
    page.keyboard.insert_text(text)
    page.keyboard.press("Control+Enter")
    page.keyboard.press("Escape")
    return status(page)


def adjust(page, points, reason):
    page.keyboard.press("a")
    page.keyboard.type(str(points))
    page.keyboard.press("Tab")
    page.keyboard.type(f"{reason}\n")
    page.keyboard.press("Escape")
    return status(page)


def enter(page, label, value):
    page.get_by_label(label).fill(str(value))
    page.get_by_label(label).press("Enter")
    return status(page)
