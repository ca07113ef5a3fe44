"""One page for students, for a whole course. The students are invented."""

import base64
import gzip
import re

import pytest
from browser import chromium  # noqa: F401
from check_page import after, build, check, needs_runtime, open_page
from downloads import zip_bytes
from school import COURSE, HIDDEN, program, start_course

pytestmark = [pytest.mark.slow, needs_runtime]


def test_it_picks_the_assignment_by_the_files_name_and_holds_only_open_ones(chromium, tmp_path):  # noqa: F811
    listed = COURSE.replace("due: 2999-11-15", "open: false") + "  cards: {use: classic, open: 2020-01-01}\n"
    path = build(start_course(tmp_path, listed))
    page, triple = open_page(chromium, path), program("Ada Reyes", "triple")

    assert page.locator("#assignment option").all_inner_texts() == [
        "Double (one)",
        "Triple (two)",
        "Blackjack (cards)",
    ]
    assert check(page, triple, "triple_ada_reyes (1).py")["score"] == 100
    assert check(page, zip_bytes({"ada/double_ada.py": program("Ada", "double")}), "ada.zip")["score"] == 100
    assert check(page, triple, "mine.py")["score"] < 100
    assert "make sure of “What to check”" in page.inner_text("#status")
    assert after(page, lambda: page.select_option("#assignment", label="Triple (two)"))["score"] == 100
    packed = re.findall(r'data-file="\w+\.(?:tar|image)">(.*?)<', path.read_text(encoding="utf-8"))
    held = b"".join(gzip.decompress(base64.b64decode(each)) for each in packed)
    assert [text.encode() in held for text in ("Triple", "Tenfold", HIDDEN)] == [True, False, False]
