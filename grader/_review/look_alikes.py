"""Finds programs that share what is rare in their class. It is a reason to look, never a verdict.

A program, with all its modules, becomes a set of pieces: each short run of its tokens, without its own names,
texts, comments or spacing; and each text and comment that it does have. A piece weighs more the fewer
programs hold it, and nothing if it was handed out or is in much of the class. Order counts only within a run.

Programs that are nearly the same form a family, which counts as one holder, so that copying cannot make a
piece common. A short program has few ways to be built, so there the evidence is the student's wording.
"""

import builtins
import keyword
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from operator import attrgetter
from typing import NamedTuple

from grader._model.results import LookAlikes
from grader._source import Source, SourceFile, files_in, joined

_TOKEN = re.compile(
    r"""(?P<comment>\#.*)|[fFrR]?(?P<text>\"\"\"[\s\S]*?\"\"\"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"|(?P<name>[^\W\d]\w*)|(?P<newline>\n)|\d+|[^\s(),;]"
)
_PYTHONS_OWN = {*keyword.kwlist, *dir(builtins), *dir(list), *dir(str), *dir(dict), *dir(random), "random"}
# Students use these as names of their own.
_PYTHONS_OWN -= {"count", "index", "choice", "values", "items", "keys", "id", "sum", "max", "min"}
_RUN = 10  # tokens
_LONGEST = 30_000  # characters that are read of a file; ten times a usual program
_MOST_FILES = 30
_COMMON = 0.35  # of the class
_MOST_HOLDERS = 25  # of a piece that is used to find pairs, which keeps a large class quick
_LEAST_PIECES = 60  # that two programs must share
_WORD = 4  # pieces that a word of the student's own choosing is worth, within a family
_MOST_WORDS = 5  # that count in one text, as a single long one may have come from the teacher
_MOST_WORDINGS = 2  # in a family; with more, its code is just the usual way to do it
_ALIKE = 0.5
_NEARLY_THE_SAME = 0.85  # of the longer program's runs
_MOST_FOUNDERS = 40  # programs that all others are compared with; a large family is sure to hold one
_SAME_MISTAKE = 0.1  # added for a rare mistake on the same code
_MOST_CLUES = 3


class ComparedProgram(NamedTuple):
    file: str
    source: str  # with its helpers joined on
    mistakes: tuple[tuple[str, str], ...] = ()  # each message, with the code on its line
    folder: str = ""  # that its helpers are in, if another student's may be there under the same names


class _Token(NamedTuple):
    shape: str
    file: str
    line: int
    words: str = ""  # of a text or a comment
    name: str = ""  # one of the student's own


class _AlikePair(NamedTuple):
    share: float
    one: int
    other: int


def look_alikes(
    programs: Sequence[ComparedProgram], starter: str, handout: str = ""
) -> tuple[LookAlikes, ...]:
    """The strongest first."""
    handed_out = _handed_out(programs)
    given = set(_pieces(starter))
    for helper in handed_out:
        given.update(_pieces(helper.source))
    runs, pieces, chosen = [], [], []
    for program in programs:
        tokens = list(_tokens(program.source))
        runs.append(tuple(_runs(tokens).keys() - given))
        pieces.append((*runs[-1], *_phrases(tokens).keys() - given))
        chosen.append({token.words or token.name for token in tokens})
    families = _families(runs)
    holders = Counter(piece for own in pieces for piece in own)
    in_families = Counter(piece for family in families for piece in {p for n in family for p in pieces[n]})
    most = _most_for_rare(len(families))
    weights = {piece: math.log(1 + len(families) / n) for piece, n in in_families.items() if n <= most}
    rare = [tuple(piece for piece in own if piece in weights) for own in pieces]
    mistakes = [set(_mistakes(program)) for program in programs]
    made = Counter(mistake for family in families for mistake in {m for n in family for m in mistakes[n]})
    mistakes = [{mistake for mistake in own if made[mistake] <= max(2, most / 3)} for own in mistakes]
    wording = _rare_wording(chosen, joined(f"{starter}\n{handout}", handed_out))
    candidates = {*_sharing_much(rare), *_sharing_wording(families, rare, wording)}

    def weight(some: Iterable[int]) -> float:
        return sum(weights[piece] for piece in some)

    totals, pairs = list(map(weight, rare)), []
    for one, other in candidates:
        shorter = min(totals[one], totals[other])
        # With nothing rare in their code, the two are here for their wording alone.
        share = weight(set(rare[one]).intersection(rare[other])) / shorter if shorter else 1
        if share + _SAME_MISTAKE * bool(mistakes[one] & mistakes[other]) >= _ALIKE:
            pairs.append(_AlikePair(round(share, 2), one, other))
    found = []
    for share, members in _groups(pairs):
        held = Counter(piece for member in members for piece in rare[member])
        shared = {piece for piece, count in held.items() if count > 1}
        only_theirs = {piece for piece in shared if holders[piece] == held[piece]}
        same = Counter(mistake for member in members for mistake in mistakes[member])
        clues = [f"The same rare mistake: {message}" for (message, _), n in sorted(same.items()) if n > 1]
        theirs = [programs[member] for member in members]
        clues += _same_words(theirs[0].source, only_theirs)
        by_file = tuple(_lines_with(program.source, shared) for program in theirs)
        in_main = tuple(lines.pop("", ()) for lines in by_file)
        files = tuple(program.file for program in theirs)
        found.append(LookAlikes(files, share, tuple(clues[:_MOST_CLUES]), in_main, by_file))
    return tuple(found)


def _handed_out(programs: Sequence[ComparedProgram]) -> list[SourceFile]:
    """The helpers that are no student's own: several import one file, or many main files have the same."""
    holders: dict[SourceFile, list[ComparedProgram]] = defaultdict(list)
    for program in programs:
        for helper in files_in(program.source)[1:]:
            holders[helper].append(program)
    found = []
    for helper, theirs in holders.items():
        folders = {program.folder or program.file for program in theirs}
        if len(folders) < len(theirs) or _has_many_users(theirs, len(programs)):
            found.append(helper)
    return found


def _has_many_users(programs: Sequence[ComparedProgram], among: int) -> bool:
    """Copies of one main file count once, so that copying cannot make a helper common."""
    most, shapes = _most_for_rare(among), set()
    for program in programs:
        main = files_in(program.source)[0]
        shapes.add(tuple(token.shape for token in _tokens(main.source) if token.shape))
        if len(shapes) > most:
            return True
    return False


def _most_for_rare(among: int) -> float:
    """How many may hold something that is still rare."""
    return max(_COMMON * among, min(3, among - 1), 2)


def _families(runs: Sequence[tuple[int, ...]]) -> list[list[int]]:
    """The programs' positions, with those whose code is nearly the same put together."""
    same_code = defaultdict(list)
    for index, own in enumerate(runs):
        same_code[hash(frozenset(own))].append(index)
    families: list[list[int]] = []
    for members in sorted(same_code.values(), key=len, reverse=True):
        code = set(runs[members[0]])
        for family in families[:_MOST_FOUNDERS]:
            founder = runs[family[0]]
            if len(code.intersection(founder)) >= _NEARLY_THE_SAME * max(len(code), len(founder)):
                family += members
                break
        else:
            families.append(members)
    return families


def _rare_wording(chosen: Sequence[set[str]], given: str) -> list[frozenset[str]]:
    """The names, texts and comments that each program shares with another, if few chose them."""
    users = Counter(text for own in chosen for text in own)
    given = given.casefold()
    free = {text for text, count in users.items() if count > 1 and text.casefold() not in given}
    # As with code, copies count once.
    wordings = {frozenset(own & free) for own in chosen}
    choosers = Counter(text for wording in wordings for text in wording)
    most = _most_for_rare(len(wordings))
    return [frozenset(text for text in own & free if choosers[text] <= most) for own in chosen]


def _sharing_wording(
    families: list[list[int]], rare: Sequence[tuple[int, ...]], wording: Sequence[frozenset[str]]
) -> Iterator[tuple[int, int]]:
    """Pairs within a family that share enough, once their wording is counted too."""
    for family in families:
        is_usual = len({wording[index] for index in family}) > _MOST_WORDINGS
        unmatched: list[int] = []
        for index in sorted(family):
            own = set() if is_usual else set(rare[index])
            for earlier in unmatched[:_MOST_FOUNDERS]:
                words = sum(min(len(text.split()), _MOST_WORDS) for text in wording[earlier] & wording[index])
                if len(own.intersection(rare[earlier])) + _WORD * words >= _LEAST_PIECES:
                    yield earlier, index
                    break
            else:
                unmatched.append(index)


def _sharing_much(rare: Sequence[tuple[int, ...]]) -> Iterator[tuple[int, int]]:
    """Pairs that share enough pieces to be worth measuring."""
    holders = defaultdict(list)
    for index, own in enumerate(rare):
        for piece in own:
            holders[piece].append(index)
    shared: Counter[tuple[int, int]] = Counter()
    for some, count in Counter(tuple(s) for s in holders.values() if 1 < len(s) <= _MOST_HOLDERS).items():
        shared.update(dict.fromkeys(combinations(some, 2), count))
    yield from (pair for pair, count in shared.items() if count >= _LEAST_PIECES)


def _groups(pairs: list[_AlikePair]) -> list[tuple[float, list[int]]]:
    """Each with the share of its strongest pair, which comes first in it."""
    groups: list[tuple[float, list[int]]] = []
    for share, one, other in sorted(pairs, key=lambda pair: (-pair.share, pair.one, pair.other)):
        joined = [group for group in groups if one in group[1] or other in group[1]]
        if not joined:
            groups.append((share, [one, other]))
            continue
        members = joined[0][1]
        for group in joined[1:]:
            members += group[1]
            groups.remove(group)
        members += [member for member in (one, other) if member not in members]
    return groups


def _tokens(source: str) -> Iterator[_Token]:
    """Those of each file in turn, with lines numbered straight through."""
    extents = Source(source).extents
    for file in files_in(source)[:_MOST_FILES]:
        yield from _tokens_of_file(file, extents[file.name].start)


def _tokens_of_file(file: SourceFile, line: int) -> Iterator[_Token]:
    """Not Python's own tokenizer, which gives up on a program with a typo."""
    for match in _TOKEN.finditer(file.source[:_LONGEST]):
        kind, text = match.lastgroup, match[0]
        if kind == "comment":
            yield _Token("", file.name, line, text.strip("# \t"))
        elif kind == "text":
            yield _Token("'", file.name, line, match["text"].strip("'\" \n"))
        elif kind == "name" and text not in _PYTHONS_OWN:
            yield _Token("_", file.name, line, name=text)
        elif kind != "newline":
            yield _Token(text, file.name, line)
        line += text.count("\n")


def _runs(tokens: Sequence[_Token]) -> dict[int, list[int]]:
    """Each with the line on which it is centred, wherever it occurs."""
    found = defaultdict(list)
    for _, in_one_file in groupby(tokens, key=attrgetter("file")):
        code = [token for token in in_one_file if token.shape]
        shapes = [token.shape for token in code]
        runs = zip(*(shapes[n:] for n in range(_RUN)), strict=False)
        for run, middle in zip(runs, code[_RUN // 2 :], strict=False):
            found[hash(run)].append(middle.line)
    return found


def _phrases(tokens: Sequence[_Token]) -> dict[int, list[int]]:
    """Each text or comment of several words, with its lines."""
    found = defaultdict(list)
    for token in tokens:
        if " " in token.words:
            found[hash(token.words)].append(token.line)
    return found


def _pieces(source: str) -> dict[int, list[int]]:
    tokens = list(_tokens(source))
    return _runs(tokens) | _phrases(tokens)


def _mistakes(program: ComparedProgram) -> Iterator[tuple[str, tuple[str, ...]]]:
    for message, code in program.mistakes:
        yield message, tuple(token.shape for token in _tokens(code))


def _same_words(source: str, pieces: set[int]) -> list[str]:
    words = dict.fromkeys(token.words for token in _tokens(source) if hash(token.words) in pieces)
    return [f"Nobody else wrote `{each[:80]}`." for each in sorted(words, key=len, reverse=True)]


def _lines_with(source: str, shared: set[int]) -> dict[str, tuple[int, ...]]:
    """By the file that they are in."""
    numbers = {line for piece, lines in _pieces(source).items() if piece in shared for line in lines}
    by_file = defaultdict(list)
    for file, line in map(Source(source).place, sorted(numbers)):
        by_file[file].append(line)
    return {file: tuple(lines) for file, lines in by_file.items()}
