"""File names, and the students' names in them.

A name is told by comparing: `agreed` finds what a file's name and its first line both say, and
`run_spelling` finds a name that a platform or a roster gives. The `from_` functions read one text alone,
and only there does wording decide. `words` and `spellings` give forms that are only for comparing.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from grader._model.naming import Naming

_UUID = r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"  # Canvas's, once it has run out of numbers
_COPY = re.compile(
    rf"(?<=.)(?:{_UUID}|-(\d{{1,3}})| ?\((\d{{1,3}})\))(?=(?:-\d{{1,3}}| ?\(\d{{1,3}}\)){{0,3}}(?:\.|$))"
)
_DRIVE = re.compile(r" - ([^\W\d_][^_.]* [^_.]+)(?=\.)")  # Google Drive adds " - Mara Quill"
_EXTENSIONS = re.compile(r"(?:\.pyw?)*(?:\.\w{1,5})?$", re.IGNORECASE)
_LABEL = re.compile(r"^(?:(?:student )?name|author|student)\s*[:=-]|^.*\bby\b:?", re.IGNORECASE)
_LETTER_AND_NUMBER = re.compile(r"(?<![^\W_])[A-Za-z]\d+")  # v2, p3
_ID = re.compile(r"(?<![^\W_])([^\W\d_]*)(?!20\d\d(?!\d))\d{3,}[^\W_]*")  # ST10119360, but not ada2026
_WORD = re.compile(r"[^\W_]+")
_COPY_OF = re.compile(r"^(?:copy[ _]of[ _])+", re.IGNORECASE)
_MOST_WORDS = 12  # runs of words are compared with each other
# Tie-breaks, for a word that nothing else confirms or rules out.
_ABOUT_WORK = re.compile(
    r"assignment|code|copy|draft|final|fixed|homework|hw|name|period|program|project|py|python|"
    r"solution|src|starter|submissions?|this|version|your",
    re.IGNORECASE,
)
_ALSO_FAMILY_NAMES = ("main", "new", "old")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""}
)


def given_name(name: str) -> str:
    """A file's name without what a browser or a platform added to keep it apart from another."""
    return _DRIVE.sub("", _COPY.sub("", unicodedata.normalize("NFC", name)))


def copy_number(name: str) -> int:
    return sum(int(dashed or bracketed or 0) for dashed, bracketed in _COPY.findall(name))


def stem(name: str) -> str:
    return _EXTENSIONS.sub("", name)


def is_python(name: str) -> bool:
    return re.search(r"\.pyw?(?:\.txt)?$", given_name(name), re.IGNORECASE) is not None


def best_named(files: Sequence[str], namings: Mapping[str, Naming]) -> list[str]:
    """The keys of the assignments that these files are most like the programs for. None, if like no one's."""
    stems = [stem(given_name(file)) for file in files]

    def fit(naming: Naming) -> tuple[int, ...]:
        as_asked = {each for each in stems if naming.student_part(each) is not None}
        on_topic = {each for each in stems if naming.mentioned_in(each)}
        both = as_asked & on_topic
        # Of `game_<name>.py` and `game_two_<name>.py`, the longer says more.
        return len(both), len(naming.file_name) if both else 0, len(on_topic), len(as_asked)

    fits = {key: fit(naming) for key, naming in namings.items()}
    return [key for key in fits if any(fits[key]) and fits[key] == max(fits.values())]


def marks_a_student(word: str, naming: Naming) -> bool:
    """Whether a word beside a name could tell two namesakes apart, as `p3` could and `final` or `v2` not."""
    return bool(sure_words(word)) and not (describes_work(word, naming) or re.fullmatch(r"v?\d", word))


def agreed(file_name: str, source: str, naming: Naming) -> str | None:
    """The name that a file's name and its first line agree on, as the first line spells it."""
    added = _added_by_drive(file_name, naming)
    if added and added in file_name:  # capitalised like an account's name, which outranks a copied first line
        return added
    pieces = _pieces(stem(_COPY.sub("", file_name)), naming)
    phrases = [piece.split() for phrase in _phrases(source) for piece in naming.topic.split(phrase)]
    found = (_agreed_in(phrase, pieces, naming) for phrase in phrases)
    best = max(found, key=len, default=[])
    return _shown(best) if len(best) > 1 else None


def _agreed_in(phrase: list[str], pieces: list[list[str]], naming: Naming) -> list[str]:
    known = [word for piece in pieces for part in piece for word in words(part)]
    # Joined, since a file's name may run together what the comment keeps apart, and the other way round.
    runs = {"".join(known[start:end]) for end in range(len(known) + 1) for start in range(end)}
    shared: set[int] = set()
    for start in range(len(phrase)):
        for end in range(start + 1, len(phrase) + 1):
            if "".join(words(" ".join(phrase[start:end]))) in runs:
                shared.update(range(start, end))
    both = [phrase[place] for place in sorted(shared) if words(phrase[place])]
    if all(describes_work(part, naming) for part in both):
        return []
    if len(both) > 2:
        return _without_work(both, naming)
    if len(both) == 2:
        return both
    # One word is too little to go by, unless the file has only the first name of a whole one.
    whole = _without_work(phrase, naming)
    beside = [piece for piece in pieces if set(words(both[0])) <= set(words(" ".join(piece)))]
    alone = _likeliest(beside or pieces, naming)
    if not (whole and alone and _has_shape_of_name(whole)):
        return []
    if len(alone) == 1:
        return whole
    abbreviated = any(word.startswith("".join(words(whole[-1]))) for word in known)
    return whole if words(whole[0]) == words(alone[0]) == words(both[0]) and not abbreviated else []


def run_spelling(text: str, name: str) -> str | None:
    """The words in `text` that spell `name`, with the family name first or last."""
    parts, wanted = _parts(text)[:_MOST_WORDS], spellings(name)
    for start in range(len(parts)):
        for end in range(len(parts), start, -1):
            if wanted & spellings(run := _shown(parts[start:end])):
                return run
    return None


def from_file_name(name: str, naming: Naming) -> str | None:
    if added := _added_by_drive(name, naming):
        return added
    name = _COPY.sub("", unicodedata.normalize("NFC", name))
    return from_words(stem(name), naming) if naming.mentioned_in(name) else None


def _added_by_drive(name: str, naming: Naming) -> str | None:
    added = _DRIVE.search(_COPY.sub("", unicodedata.normalize("NFC", name)))
    return from_words(added[1], naming) if added else None


def from_words(text: str, naming: Naming) -> str | None:
    """The name in `ada_lovelace_final_v2` or `AdaLovelace`. An id such as `ST10119360` is kept whole."""
    name = _shown(_likeliest(_pieces(text, naming), naming))
    if name in ("", "My", "The"):  # these two are names only beside another
        return None
    return next((found[0] for found in _ID.finditer(text) if found[1].lower() == name.lower()), name)


def from_place(text: str, naming: Naming) -> str | None:
    """The same for a folder's name, which may also be a bare id such as `s4101` or `4101`."""
    is_bare_id = is_id(text) and len(re.sub(r"\d", "", text)) <= 1
    return text if is_bare_id else from_words(text, naming)


def is_id(name: str) -> bool:
    return _ID.fullmatch(name) is not None


def from_comment(source: str, naming: Naming) -> str | None:
    for phrase in _phrases(source):
        parts = phrase.split()
        is_about_work = naming.mentioned_in(phrase) or parts != _without_versions(
            _without_work(parts, naming)
        )
        if _has_shape_of_name(parts) and not is_about_work:
            return " ".join(parts).title() if phrase.islower() else " ".join(parts)
    return None


def _pieces(text: str, naming: Naming) -> list[list[str]]:
    """The words on each side of the exercise's name. Only one side is the student's name."""
    text = _COPY_OF.sub("", unicodedata.normalize("NFC", text))
    return [_parts(piece)[:_MOST_WORDS] for piece in naming.topic.split(text)]


def _parts(text: str) -> list[str]:
    text = _LETTER_AND_NUMBER.sub(" ", unicodedata.normalize("NFC", text))
    parts = [part.strip("-'") for part in re.split(r"[\d\s_.,+()\[\]]+", text)]
    return [part for part in parts if words(part)]


def _likeliest(pieces: Sequence[list[str]], naming: Naming) -> list[str]:
    """A whole name before a single word; then the last, which is where a rightly named file has it."""
    found = []
    for piece in reversed(pieces):
        kept = _without_versions(_without_work(piece, naming))
        found.append(re.split(r"(?<=[a-z]{2})(?=[A-Z])", kept[0]) if len(kept) == 1 else kept)
    return max(found, key=lambda parts: min(len(parts), 2))


def _phrases(source: str) -> list[str]:
    line = unicodedata.normalize("NFC", source.lstrip()[:200].partition("\n")[0])
    if not line.startswith("#") or re.search(r"TODO|#!|coding[:=] ?utf", line):
        return []
    phrases = re.split(r" [-–—] |[,()|:\d]", _LABEL.sub("", line.strip("#*=- \t")))
    return [" ".join(phrase.split()[:_MOST_WORDS]) for phrase in phrases]


def _has_shape_of_name(parts: list[str]) -> bool:
    plain = all(re.fullmatch(r"[^\W\d_]+(?:[-'’.][^\W\d_]*)*", part) for part in parts)
    is_sentence = len(parts) > 2 and not parts[0].islower() and parts[-1].islower()
    return 1 <= len(parts) <= 5 and plain and not is_sentence


def describes_work(word: str, naming: Naming) -> bool:
    return bool(_ABOUT_WORK.fullmatch(word) or naming.topical_words.fullmatch(word))


def _without_work(parts: list[str], naming: Naming) -> list[str]:
    return [part for part in parts if not describes_work(part, naming)]


def _without_versions(parts: list[str]) -> list[str]:
    """Such a word counts as a name only in the family name's place."""
    kept: list[str] = []
    for part in parts:
        if len(kept) == 1 or part.lower() not in _ALSO_FAMILY_NAMES:
            kept.append(part)
    return kept


def _shown(parts: list[str]) -> str:
    if parts and parts[0].istitle() and parts[-1].istitle():  # the student's own capitals: Ada de Vries
        return " ".join(parts)
    return " ".join(part.title() if part.islower() or part.isupper() else part for part in parts)


def sure_words(name: str) -> set[str]:
    """Without those that may only tell one student's versions apart."""
    return set(words(name)).difference(_ALSO_FAMILY_NAMES)


def words(name: str) -> list[str]:
    """A name's words for comparing, without case, accents or punctuation."""
    letters = name.casefold()
    if not letters.isascii():  # few are, and a term compares each name many times
        apart = unicodedata.normalize("NFKD", letters)
        letters = "".join(c for c in apart if unicodedata.category(c)[0] != "M").translate(_PLAIN_LETTERS)
    return _WORD.findall(letters.replace("'", ""))


def spellings(name: str) -> set[str]:
    """A name run together, starting from each word: family name first or last."""
    parts = words(name)[:10]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def first_name_first(name: str) -> str:
    family, _, given = name.partition(",")
    return " ".join(f"{given} {family}".split())
