"""Changing a YAML text's values while the rest stays as it was typed."""

import copy
import random
import re
from pathlib import Path

import pytest

from grader._assignment.documents import parse_documents
from grader._review.file import CONVENTIONS
from grader._review.splicing import spliced

TYPED = """\
# remark 1
---
late: {due: 2026-03-09,   per_day: 2.50}  # remark 2
hand_marked:
everyone: {}  # remark 3
students:
    'Ann Ash':  # remark 4
        adjust:
        - points: +5  # remark 5
          # remark 6
          reason: Très\N{NO-BREAK SPACE}bien 🙂
        -   {points: -1, reason: "a # b"}
        comments: [  # remark 7
            {text: null},  # remark 8
            {text: null}]

    007:
        comments:
          - text: |  # remark 9
              Two lines,
              # and no remark

            line: 3
          -
            text: a long one
              that runs on
# remark 10
---"""
TEXTS = ["no", "a: b # c", 'say "hi"\n\tand \\', "\x1b\x85\u2028\N{NO-BREAK SPACE}\ufeff🙂", " null ", "- [x"]


def values_of(text):
    documents = parse_documents(Path("review.yaml"), text, CONVENTIONS)
    return documents[0].data if documents else {}


def changed(text, change):
    old = values_of(text)
    change(new := copy.deepcopy(old))
    return spliced(text, old, new)


def collections_in(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from collections_in(each)


def change_at_random(values, chance):
    holder = chance.choice(list(collections_in(values)))
    text = chance.choice(TEXTS)
    value = chance.choice([text, {"text": text}, [{"text": text, "code": text}]])
    if isinstance(holder, list):
        value = {"text": text}
    places = list(holder) if isinstance(holder, dict) else range(len(holder))
    action = chance.choice(["add", "replace", "delete"]) if places else "add"
    if action == "delete" and (holder is not values or len(values) > 1):
        del holder[chance.choice(places)]
    elif action == "replace":
        holder[chance.choice(places)] = value
    elif isinstance(holder, dict):
        holder[chance.choice([*TEXTS, "Bo Beech", "12"])] = value
    else:
        holder.insert(chance.randint(0, len(holder)), value)


@pytest.mark.parametrize("seed", range(20))
def test_any_change_is_read_back_and_no_remark_is_lost(seed):
    chance, text = random.Random(seed), TYPED
    for _ in range(6):
        old = values_of(text)
        change_at_random(new := copy.deepcopy(old), chance)

        text = spliced(text, old, new)

        assert values_of(text) == new
        assert sorted(map(int, re.findall(r"# remark (\d+)", text))) == list(range(1, 11))


def test_a_change_touches_only_its_own_characters():
    text = changed(TYPED, lambda values: values["students"]["Ann Ash"]["adjust"][0].update(reason="Good"))

    assert text == TYPED.replace("Très\N{NO-BREAK SPACE}bien 🙂", '"Good"') + "\n"


def test_a_new_item_is_indented_as_its_neighbours_are():
    item = {"points": 2, "reason": "Neat"}

    text = changed(TYPED, lambda values: values["students"]["Ann Ash"]["adjust"].append(item))

    assert '"a # b"}\n        - points: 2\n          reason: "Neat"\n        comments:' in text


@pytest.mark.parametrize(
    "text", ["", "# only a remark", "---\n", "{}", "- attempts: best\n", "  attempts: best"]
)
def test_a_file_with_little_in_it_takes_a_first_value(text):
    after = changed(text, lambda values: values.update(late={"due": "2026-03-09"}))

    assert values_of(after) == values_of(text) | {"late": {"due": "2026-03-09"}}
