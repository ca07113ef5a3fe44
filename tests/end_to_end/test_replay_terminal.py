"""`grader replay` runs a student's program in the teacher's terminal, which must not obey it."""

import sys
import time

import pytest
from conftest import PLAIN, edited, write_class

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")]

TITLE, CLIPBOARD = r"\x1b]0;marked\x07", r"\x1b]52;c;aGk=\x07"
MISCHIEF = rf"""import os, random, sys
print("\x1b[31mred {TITLE}\x1b[2J\u202e\x9b2J")
print("{CLIPBOARD}", file=sys.stderr)
try:
    os.write(0, b"{TITLE}")
except OSError:
    pass
"""


def replay(folder, source):
    import pexpect

    write_class(folder, {"maren": source})
    arguments = ["-m", "grader", "replay", "blackjack_maren.py", "seed-1"]
    return pexpect.spawn(sys.executable, arguments, cwd=folder, encoding="utf-8", timeout=60)


def test_only_text_and_colours_reach_the_terminal(tmp_path):
    child = replay(tmp_path, edited("import random\n", MISCHIEF))
    child.expect_exact("'stand'? ")
    output = child.before
    child.sendline("stand")
    output += child.read()

    assert child.wait() == 0
    assert "\x1b[31mred " in output and r"\u202e\x9b2J" in output and output.endswith("!\r\n\x1b[0m")
    assert not any(code in output for code in ("\x1b]", "\x07", "\x1b[2J", "\u202e", "\x9b"))


def test_ctrl_c_stops_the_program_and_shows_where_it_was(tmp_path):
    child = replay(tmp_path, PLAIN)
    child.expect_exact("'stand'? ")
    time.sleep(0.5)  # Python misses a signal that comes between its prompt and its read
    child.sendintr()
    output = child.read()

    assert child.wait() == 1
    assert "KeyboardInterrupt" in output and "blackjack_maren.py" in output
