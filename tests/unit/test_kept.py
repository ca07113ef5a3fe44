"""What follows from the rules alone is worked out once, and never outlives the code that made it."""

import pytest
from msgspec.structs import replace

from grader._blackjack.deals import kept
from grader._blackjack.deals.sweep import sweep
from grader._blackjack.game.rules import Rules

RULES = Rules()


@pytest.fixture
def new_run(tmp_path, monkeypatch):
    """Asks as a new process would. It gives the value, and whether that had to be worked out."""
    monkeypatch.setattr(kept, "_FOLDER", tmp_path / "cache")

    def ask(rules=RULES):
        calls = []

        def stands_on(rules):
            calls.append(rules)
            return rules.dealer_stands_on

        return kept.kept(stands_on)(rules), bool(calls)

    return ask


def test_it_is_worked_out_once_for_each_set_of_rules(new_run):
    other = replace(RULES, dealer_stands_on=16)

    assert [new_run(), new_run(other)] == [(17, True), (16, True)]
    assert [new_run(), new_run(other)] == [(17, False), (16, False)]


def test_it_is_worked_out_again_when_the_code_has_changed(new_run, monkeypatch):
    new_run()
    monkeypatch.setattr(kept, "_CODE_VERSION", b"a later one")

    assert new_run() == (17, True)


def test_a_damaged_file_counts_as_missing(new_run, tmp_path):
    new_run()
    [file] = (tmp_path / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:-1])

    assert new_run() == (17, True)


def test_nothing_is_lost_where_nothing_can_be_written(new_run, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")

    assert [new_run(), new_run()] == [(17, True), (17, True)]


def test_the_sweep_comes_back_as_it_was_planned(new_run):
    planned = kept.kept(sweep)(RULES)

    recalled = kept.kept(sweep)(RULES)

    assert recalled == planned and recalled is not planned
