"""Check a platform's word that some files are one student's against the names in the files themselves."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from . import names
from .candidates import Contender, imported_by, serves, student_of


def programs_among(files: Sequence[Contender]) -> list[Contender]:
    helpers = helpers_among(files)
    return [
        file
        for file in files
        if file.is_python and not (file.other_purpose or file.is_starter)
        if (file.mentions_topic or file.looks_like_exercise) and file.module not in helpers
    ]


def helpers_among(files: Sequence[Contender]) -> set[str]:
    """The modules of one hand-in that are there only to be imported."""
    helpers: set[str] = set()
    for importer in files:
        imported = imported_by([importer]) - {importer.module}
        if imported and not importer.other_purpose:
            helpers.update(
                file.module for file in files if file.module in imported and serves(file, importer)
            )
    return helpers


def bears_name(program: Contender, owner: str) -> bool:
    owners_words = names.words(owner)
    return any(
        words <= set(owners_words)
        # Canvas runs a name together. A short one would be found in it by chance.
        or (len("".join(words)) > 3 and all(word in "".join(owners_words) for word in words))
        for words in filter(None, map(names.sure_words, _signatures(program)))
    )


def may_be_a_class(programs: Sequence[Contender]) -> bool:
    """Any sign of two students, for when the platform is only a guess."""
    nameless = [program for program in programs if not student_of(program)]
    signs = (
        [
            student_of(program) or names.from_words(names.stem(program.found_as), program.naming)
            for program in programs
        ],
        [program.student_in_comment for program in programs],
        [
            names.from_words(folder, program.naming)
            for program in nameless
            for folder in program.file.parts[-2:-1]
        ],
    )
    return any(map(differ, signs))


def by_others(programs: Sequence[Contender], owner: str) -> list[Contender]:
    """The programs that are plainly not the owner's, where more than one student is named."""
    # Both names must agree, as "second_try" in a file's name alone would pass for a name.
    signed = [p for p in programs if bears_name(p, owner) or _share_a_word(*_signatures(p))]
    if all(_share_a_word(*(" ".join(_signatures(p)) for p in pair)) for pair in combinations(signed, 2)):
        return []
    return [program for program in signed if not bears_name(program, owner)]


def _signatures(program: Contender) -> tuple[str, str]:
    return program.student_in_file_name or "", program.student_in_comment or ""


def _share_a_word(one: str, other: str) -> bool:
    return bool({*names.words(one), *names.spellings(one)} & {*names.words(other), *names.spellings(other)})


def differ(students: Iterable[str | None]) -> bool:
    for one, other in combinations(set(filter(None, students)), 2):
        fewer, more = sorted((names.sure_words(one), names.sure_words(other)), key=len)
        if not (fewer <= more or names.spellings(one) & names.spellings(other)):
            return True
    return False
