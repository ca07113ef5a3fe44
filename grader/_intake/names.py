"""File names, and the students' names in them."""

import re
import unicodedata

_COPY = re.compile(r"(?<=.)(?:-(\d{1,3})| ?\((\d{1,3})\))(?=(?:-\d{1,3}| ?\(\d{1,3}\)){0,3}(?:\.|$))")
_DRIVE = re.compile(r" - ([^\W\d_][^_.]* [^_.]+)(?=\.)")  # Google Drive adds " - Mara Quill"
_EXTENSIONS = re.compile(r"(?:\.pyw?)*(?:\.\w{1,5})?$", re.IGNORECASE)
_BLACKJACK = re.compile(r"black[ _-]?jack", re.IGNORECASE)
_LABEL = re.compile(r"^(?:(?:student )?name|author|student)\s*[:=-]|^.*\bby\b:?", re.IGNORECASE)
_NOT_NAMES = re.compile(
    r"assignment|casino|classic|code|coding|copy|draft|final|fixed|game|here|homework|hw|main|milestone|"
    r"name|new|old|period|program|project|py|python|solution|src|starter|submissions?|this|todo|v|version|your",
    re.IGNORECASE,
)
_GROUPS = re.compile(r"block|class|course|cs|grade|hour|lab|room|section|term|unit|week|year", re.IGNORECASE)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""}
)


def given_name(name: str) -> str:
    """A file's name without what a browser or a platform added to keep it apart from another."""
    return _DRIVE.sub("", _COPY.sub("", unicodedata.normalize("NFC", name)))


def copy_number(name: str) -> int:
    return sum(int(dashed or bracketed) for dashed, bracketed in _COPY.findall(name))


def stem(name: str) -> str:
    return _EXTENSIONS.sub("", name)


def is_python(name: str) -> bool:
    return re.search(r"\.pyw?(?:\.txt)?$", given_name(name), re.IGNORECASE) is not None


def says_blackjack(name: str) -> bool:
    return _BLACKJACK.search(name) is not None


def is_topic(word: str) -> bool:
    """Whether a teacher would label a class's work with this word."""
    return any(pattern.fullmatch(word) for pattern in (_NOT_NAMES, _GROUPS, _BLACKJACK))


def from_file_name(name: str) -> str | None:
    name = _COPY.sub("", unicodedata.normalize("NFC", name))
    if (added := _DRIVE.search(name)) and (student := from_words(added[1])):
        return student
    return from_words(stem(name)) if says_blackjack(name) else None


def from_words(text: str) -> str | None:
    """The name in `ada_lovelace_blackjack_v2` or `AdaLovelace`."""
    text = _BLACKJACK.sub(" ", unicodedata.normalize("NFC", text))
    parts = (part.strip("-'") for part in re.split(r"[\d\s_.,+()\[\]]+", text))
    kept = [part for part in parts if words(part) and not _NOT_NAMES.fullmatch(part)]
    if len(kept) == 1:
        kept = re.split(r"(?<=[a-z]{2})(?=[A-Z])", kept[0])
    name = " ".join(part.title() if part.islower() or part.isupper() else part for part in kept)
    return None if name in ("", "My", "The") else name  # these two are names only beside another


def from_comment(source: str) -> str | None:
    line = unicodedata.normalize("NFC", source.lstrip()[:200].partition("\n")[0])
    if not line.startswith("#") or re.search(r"TODO|#!|coding[:=] ?utf", line):
        return None
    for piece in re.split(r" [-–—] |[,(|:\d]", _LABEL.sub("", line.strip("#*=- \t"))):
        parts = piece.split()
        plain = all(re.fullmatch(r"[^\W\d_]+(?:[-'’.][^\W\d_]*)*", part) for part in parts)
        topical = says_blackjack(piece) or any(map(_NOT_NAMES.fullmatch, parts))
        if 1 <= len(parts) <= 5 and plain and not topical:
            return " ".join(parts).title() if piece.islower() else " ".join(parts)
    return None


def words(name: str) -> list[str]:
    """A name's words for comparing, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return re.findall(r"[^\W_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M"))


def spellings(name: str) -> set[str]:
    """A name run together, starting from each word: family name first or last."""
    parts = words(name)[:10]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def first_name_first(name: str) -> str:
    family, _, given = name.partition(",")
    return " ".join(f"{given} {family}".split())
