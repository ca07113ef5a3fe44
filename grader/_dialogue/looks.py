"""How a dialogue's files are known, and how its results are shown. It has no pictures."""

import re
from functools import cache
from pathlib import Path

from grader._model.exercise import Identity
from grader._model.naming import Naming, topic_of
from grader._model.presentation import ListedItem, Presentation


def naming(identity: Identity) -> Naming:
    words = re.findall(r"[^\W_]+", identity.title)
    topic = topic_of(identity.file_name, *(["[ _-]?".join(words)] if len(words) > 1 else ()))
    own = {word.lower() for word in (*words, *re.findall(r"[^\W_]+", identity.file_name)) if len(word) > 3}
    return Naming(
        file_name=identity.file_name,
        topic=topic,
        title=identity.title,
        purpose="does the work",
        sign_in_source="input(",
        topical_words=re.compile("|".join(sorted(own)) or "(?!)", re.IGNORECASE),
        starter_has_helpers=False,
    )


@cache
def presentation(identity: Identity) -> Presentation:
    return Presentation(
        title=identity.title,
        rule_titles=dict(identity.rule_titles),
        inputs="input",
        scenario_not_reached="This could not be put to the test on your program.",
        listed_item=ListedItem(re.compile("((?!))"), str),
        hands_as_text=_no_hands,
        templates=Path(__file__).with_name("templates"),
        unit="run",
    )


def _no_hands(hands: object) -> list[str]:
    """It has a name, as a job is pickled for each worker on Windows and macOS."""
    return []
