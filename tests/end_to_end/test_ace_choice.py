"""A game in which the player says what an ace counts: learnt, judged and played."""

import pytest
from conftest import PROGRAMS, edited, graded, rules_broken, write_class

from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.table.deals import decks
from grader._blackjack.table.sitting import Sitting
from grader._blackjack.table.snapshot import snapshot

SOLUTION = PROGRAMS / "asks_about_aces.py"


@pytest.mark.slow
def test_the_question_is_learnt_and_its_answer_must_count(grader, tmp_path):
    run = grader("init", "course", "--from", SOLUTION)
    ignores = edited("return int(answer)", "return 1", source=SOLUTION.read_text(encoding="utf-8"))
    course = tmp_path / "course"

    assert run.returncode == 0 and "The player is asked if an ace is to count 1 or 11" in run.stdout
    (result,) = graded(write_class(course / "class", {"ada_abel": ignores}), cwd=course).values()
    assert rules_broken(result) == ["aces"]


@pytest.mark.parametrize(("answer", "count"), [("1", "16"), ("11", "26")])
def test_the_table_asks_first_and_keeps_to_the_answer(answer, count):
    rules = Rules(ranks=True, aces="1/11", ace_choice="asked")
    sitting = Sitting(Spec(rules), decks(rules, ["A-6-9/10-8"], seed=1))

    sitting.act("deal")
    assert snapshot(sitting)["moves"] == ("1", "11")
    sitting.act(answer)
    sitting.act("hit")
    assert dict(snapshot(sitting)["figures"])["You"] == count
