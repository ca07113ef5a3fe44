"""A class that tells the game in its own words, graded from the command line."""

import pytest
from conftest import graded
from dialect_programs import ASSIGNMENT, in_a_dialect
from downloads import write_files

pytestmark = pytest.mark.slow


def test_only_the_teacher_is_shown_how_a_right_games_words_were_read(tmp_path):
    program = f"import random\n{in_a_dialect(0)}"
    write_files(tmp_path, {"free/assignment.yaml": ASSIGNMENT, "class/blackjack_ann_lee.py": program})

    (result,) = graded("class", "--assignment", "free", cwd=tmp_path).values()

    def page(name):
        return (tmp_path / "reports" / name).read_text(encoding="utf-8")

    assert result["findings"] == []
    assert "instructor/ann-lee.html" in page("index.html")
    assert "How its words were read" in page("instructor/ann-lee.html")
    assert "How its words were read" not in page("students/ann-lee.html")
