"""The forms that an answer may take, each with a few lines to try. The same clues always give the same."""

import random
import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from grader._model.running import END_OF_INPUT

from .clues import Clues

ZERO, NEGATIVE, EMPTY, ONE_MORE = "zero", "a negative number", "nothing in it", "one too many"
TEXT_FOR_A_NUMBER, NOT_ON_OFFER = "text in place of a number", "a choice that is not on offer"
MISTAKES = (ZERO, NEGATIVE, EMPTY, ONE_MORE, TEXT_FOR_A_NUMBER, NOT_ON_OFFER)

NEARLY = "nearly the right form"
CAPITALS, SPACES, PUNCTUATION = "capital letters", "spaces around it", "punctuation"

WORD, NUMBER = "cat", "7"  # these stand for any other
WORDS = (WORD, "banana", "sky", "education", "noon", "mississippi", "level", "zebra", "ox", "a", "act", "cut")
_SENTENCES = (
    "good morning",
    "the quick brown fox jumps over the lazy dog",
    "to be or not to be",
    "we like pie",
)
_NUMBERS = (NUMBER, "12", "3", "25", "1", "2", "48", "10", "9", "99")
_PAIRS = ((3, 4), (50, 100), (12, 5), (1, 100), (6, 6), (2, 3), (7, 2), (1, 8))
_TIMES = ("7:00", "12:01", "18:59", "7:30", "12:05", "18:45", "9:15")
_DATES = ((9, 8, 1996), (12, 11, 2001), (1, 12, 1970), (10, 3, 2024))
_ADDRESSES = ((12, 0, 5, 1), (192, 168, 1, 20), (1, 2, 3, 4))
_RUNS = ((4, 9, 2, 7, 5), (3, 1, 2), (10, 20, 30, 40), (8, 8, 3), (15, 6))
_CODES = 24  # of each style


class Form(NamedTuple):
    lines: tuple[str, ...]
    has_numbers: bool = False
    has_keys: bool = False
    is_a_list: bool = False  # of any length


def forms(clues: Clues, has_words: bool = False) -> Iterator[Form]:
    """The more particular come first. `$7` may work where `7` does too, but a handout would ask for `$7`.

    With `has_words`, the line is cut up at its spaces before the solution gets it.
    """
    keys = [key for key in clues.keys if not key.lstrip("-").replace(".", "").isdigit()]
    for sample in clues.samples:
        yield Form((sample,), has_numbers=any(map(str.isdigit, sample)))
    for texts in (texts[:8] for texts in clues.fitting if texts):
        yield Form(tuple(texts), has_numbers=any(map(str.isdigit, texts[0])))
    for separator in [" "] if has_words else clues.separators:
        yield from _with_parts(separator, keys, clues)
    for symbol in clues.wrappers:
        before, after = ("", symbol) if symbol == "%" else (symbol, "")
        amounts = ("15", "20", "8", "100") if after else ("50.00", "12.50", "7.99", "100.00")
        yield Form(tuple(before + each + after for each in amounts), has_numbers=True)
        yield Form(tuple(before + each + after for each in _NUMBERS[:4]), has_numbers=True)
    starts = clues.arguments_of("startswith")
    ends = [*clues.arguments_of("endswith"), *(key for key in keys if re.fullmatch(r"\.\w+", key))]
    yield Form(tuple(line for start in starts for line in _starting_with(start)), has_keys=True)
    yield Form(
        tuple(word + end for word in (WORD, "my.own") for end in ends if word == WORD or end[0] == "."),
        has_keys=True,
    )
    yield Form(tuple(clues.keys), has_keys=True)
    if clues.mentions("EOFError", "stdin"):
        yield Form((END_OF_INPUT,), has_keys=True)
    yield Form(_NUMBERS, has_numbers=True)


def _with_parts(separator: str, keys: list[str], clues: Clues) -> Iterator[Form]:
    def joined(rows: tuple[tuple[object, ...], ...]) -> tuple[str, ...]:
        return tuple(separator.join(map(str, row)) for row in rows)

    yield Form(joined(_RUNS), has_numbers=True, is_a_list=True)
    if separator == ":":
        yield Form(_TIMES, has_numbers=True)
        yield Form(tuple(f"{time}:20" for time in _TIMES), has_numbers=True)
        yield Form(tuple(f"{time} {key}" for time in _TIMES[:2] for key in keys), True, True)
        return
    for rows in (_PAIRS, _DATES, tuple(date[::-1] for date in _DATES), _ADDRESSES):
        yield Form(joined(rows), has_numbers=True)
    yield Form(joined(tuple((one, key, other) for one, other in _PAIRS[:2] for key in keys)), True, True)
    if separator == " " and any("," in text for text in clues.sought):
        yield Form(tuple(f"{key} {day}, 1996" for day, key in enumerate(keys, 8)), True, True)
    in_three = [(*WORDS[:2], key) for key in keys[:1]]
    yield Form(joined((*((WORD, key) for key in keys), *in_three)), has_keys=True)
    for row in (
        ((key, NUMBER) for key in keys),
        ((NUMBER, key) for key in keys),
        ((key, WORD) for key in keys),
    ):
        yield Form(joined(tuple(row)), True, True)
    yield Form(joined(((WORD, NUMBER), ("sky", 12))), has_numbers=True)
    yield Form(joined((WORDS[:2], WORDS[2:4])))
    yield Form(joined((WORDS[:3], WORDS[3:6])))


def _starting_with(start: str) -> tuple[str, ...]:
    return (start, f"{start} there") if len(start) > 2 else (f"{start}ow are you", f"{start}at")


def plain_text(clues: Clues) -> list[str]:
    """Small letters, with whatever the solution looks for in a text."""
    sought = clues.fragments[:12]
    holding = [line for part in sought for line in (f"good {part}", f"{part} and {part} again")]
    holding += [f"well, {part}, yes" for part in sought[:2] if part.isalpha()]
    together = [" and ".join(sought[:4])] if len(sought) > 1 else []
    return [*WORDS, *(_SENTENCES if clues.expects_sentences else ()), *holding, *together]


def numbers_in(line: str) -> list[re.Match[str]]:
    """Each number, whole or decimal. In `1.2.3.4` there are four."""
    return list(re.finditer(r"\d+" if re.search(r"\.\d+\.", line) else r"\d+(?:\.\d+)?", line))


def near_misses(keys: list[str]) -> list[str]:
    """Texts that hold a key and are not it."""
    some = [key for key in keys if len(key) > 1 and key.isprintable()][:3]
    return [line for key in some for line in (f"not {key}", f"{key}s", key[:-1])]


def text_styles(clues: Clues) -> Iterator[tuple[str, list[str]]]:
    """Other sorts of text, each with its name. One that is needed keeps a later one from being so."""
    chance = random.Random(0)
    near = {int(limit) + step for limit in clues.limits if 1 < limit <= 20 for step in (-1, 0, 1)}
    lengths = sorted(near | {4, 6})

    def codes(*alphabets: str, shuffled: bool = True) -> list[str]:
        """Each has some of the alphabets, and every other one has them all."""
        found = []
        for number in range(_CODES):
            used = list(alphabets) if number % 2 else [each for each in alphabets if chance.random() < 0.7]
            picks = [*used, *chance.choices(used or alphabets, k=20)][: lengths[number // 2 % len(lengths)]]
            picks.sort(key=(lambda _: chance.random()) if shuffled else alphabets.index)
            found.append("".join(map(chance.choice, picks)))
        return [code for code in found if not re.fullmatch(r"\$?\d+([eE]\d+)?", code)]  # which is a number

    capitals = [
        "Good Morning",
        "EDUCATION",
        "Alpha",
        "Noon",
        "Level",
        "An Owl Is Up",
        "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG",
    ]
    capitals[:0] = [f"{part.title()} and {part.upper()}" for part in clues.fragments[:2] if part.isalpha()]
    if not clues.expects_sentences:
        yield "several words", list(_SENTENCES)
        capitals = [line for line in capitals if " " not in line]
    if clues.mentions("isupper", "islower"):
        yield "capitals inside a word", ["firstName", "myFavouriteZoo", "lastSeenAt", "anOwlIsUp"]
    yield CAPITALS, capitals
    marked = ["well-known", "six-year-old", "yes, we can!", "what? why?"]
    minds_digits = clues.mentions("isdigit", "isnumeric", "isdecimal", "isalnum")
    if not minds_digits:
        yield PUNCTUATION, marked
    digits, letters = "00123456789", string.ascii_uppercase
    yield "letters and digits", [*codes(letters, digits, shuffled=False), *codes(letters, digits), "room 101"]
    if minds_digits:
        yield PUNCTUATION, ["AB.12", "AB 12", "ABC!", "AB1-2", *marked]
    symbols = "".join(key for key in clues.keys if key in string.punctuation and key not in "<>") or "!@#$"
    small = string.ascii_lowercase
    yield "every kind of character", [*codes(letters, small, digits, symbols), *codes(letters, small, digits)]


def odd_numbers(clues: Clues) -> Iterator[tuple[str, list[str]]]:
    yield ZERO, ["0"]
    yield NEGATIVE, ["-1", "-12"]
    marks = [limit for limit in clues.limits if limit != int(limit) and limit > 1][:4]
    near = [f"{limit + step:g}" for limit in marks for step in (-0.1, 0, 0.1)]
    yield "a decimal", ["2.5", "1.75", "12.3", "64.8", *near]
