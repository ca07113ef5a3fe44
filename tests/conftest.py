import subprocess
import sys

import pytest


@pytest.fixture
def grader(tmp_path):
    """Run the real command in the test's own folder."""

    def run(*args, cwd=tmp_path, **options):
        command = [sys.executable, "-m", "grader", *map(str, args)]
        return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)

    return run
