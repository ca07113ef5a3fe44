"""Playwright cannot drive Debian's Firefox, so a script in the page checks programs and reports back."""

import json
import os
import shutil
import signal
import socket
import subprocess
from urllib.parse import unquote

import pytest
from check_page import build, needs_runtime
from conftest import PLAIN, edited

FIREFOX = shutil.which("firefox-esr")
pytestmark = [needs_runtime, pytest.mark.thorough, pytest.mark.skipif(not FIREFOX, reason="no firefox-esr")]

STUDENT = """<script>(async () => {
  const results = [];
  for (const source of SOURCES) {
    await check(givenFile(new File([source], "blackjack_maren_tolliver.py")));
    results.push(JSON.parse(document.getElementById("report").dataset.result));
  }
  location = "http://127.0.0.1:PORT/" + encodeURIComponent(JSON.stringify(results));
})()</script>"""


def test_it_works_from_a_file_in_firefox(tmp_path):
    page = build(tmp_path)
    sources = [edited("< 17", "<= 17"), "# Maren Tolliver\nwhile True: pass", PLAIN]
    (tmp_path / "profile").mkdir()
    (tmp_path / "profile" / "user.js").write_text('user_pref("network.dns.disabled", true);')
    with socket.create_server(("127.0.0.1", 0)) as listener:
        script = STUDENT.replace("PORT", str(listener.getsockname()[1]))
        with page.open("a", encoding="utf-8") as file:
            file.write(script.replace("SOURCES", json.dumps(sources)))
        command = [FIREFOX, "--headless", "--profile", tmp_path / "profile", page.as_uri()]
        with subprocess.Popen(command, start_new_session=True) as firefox:
            try:
                listener.settimeout(240)
                with listener.accept()[0] as connection:
                    path = connection.makefile().readline().split()[1]
            finally:
                os.killpg(firefox.pid, signal.SIGKILL)

    on_17, loop, right = json.loads(unquote(path[1:]))
    assert (on_17["score"], on_17["findings"][0][0]) == (90, "dealer-turn")
    assert loop["findings"][0][:2] == ["runs", "cpu"]
    assert right == {"score": 100, "findings": []}
