"""An edited copy remembers which of the student's lines each of its own stands for."""

import pytest

from grader._investigate.edits.copies import Copy, Hunk, respelt

COPY = Copy.of("a\nb\nc\nd")


def shown(later, earlier=COPY):
    return [(line.sign, line.line, line.text) for line in earlier.difference(later)]


@pytest.mark.parametrize(
    ("changes", "text", "origins"),
    [
        ([Hunk(2, 2, [(2, "B")])], "a\nB\nc\nd", (1, 2, 3, 4)),
        ([Hunk(2, 3)], "a\nd", (1, 4)),
        ([Hunk(3, 2, [(2, "new")])], "a\nb\nnew\nc\nd", (1, 2, 2, 3, 4)),
        ([Hunk(1, 1), Hunk(4, 3, [(1, "a")])], "b\nc\na\nd", (2, 3, 1, 4)),
        ([Hunk(4, 4), Hunk(1, 0, [(4, "d")])], "d\na\nb\nc", (4, 1, 2, 3)),
    ],
    ids=["replaced", "deleted", "added", "moved down", "moved up"],
)
def test_each_line_keeps_its_origin(changes, text, origins):
    changed = COPY.changed(changes)

    assert (changed.text, changed.origins) == (text, origins)


def test_a_second_edit_is_still_traced_to_the_students_line():
    first = COPY.changed([Hunk(1, 2)])
    second = first.changed([Hunk(2, 2, [(2, "D")])])

    assert (second.text, second.origins) == ("c\nD", (3, 4))
    assert shown(second, first) == [("-", 4, "d"), ("+", None, "D")]


def test_a_line_beyond_either_end_is_the_nearest_one():
    assert (COPY.origin(0), COPY.origin(9)) == (1, 4)


def test_a_difference_shows_the_line_above_only_for_a_plain_addition():
    assert shown(COPY.changed([Hunk(3, 2, [(2, "new")])])) == [(" ", 2, "b"), ("+", None, "new")]
    assert shown(COPY.changed([Hunk(1, 0, [(1, "new")])])) == [("+", None, "new")]
    assert shown(COPY.changed([Hunk(2, 2)])) == [("-", 2, "b")]
    assert shown(COPY) == []


def test_part_of_a_line_is_respelt():
    assert Copy.of("x <= 1").changed(respelt(1, "x <= 1", 2, 4, "<")).text == "x < 1"
