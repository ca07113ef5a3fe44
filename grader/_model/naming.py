"""How an exercise's programs are told from other files."""

import re
from dataclasses import dataclass

NAME = "<name>"  # in a file's name, it stands for the student's


@dataclass(frozen=True)
class Naming:
    file_name: str  # as the assignment asks for it, with or without NAME
    topic: re.Pattern[str]  # the exercise's name, however it is written
    title: str  # the exercise's name in a message
    purpose: str  # ends the sentence "... no code that"
    sign_in_source: str  # in lower case; nearly every attempt at the exercise holds it
    topical_words: re.Pattern[str]  # those that describe the exercise, and so are no part of a student's name
    starter_has_helpers: bool = True  # so a function that is written out need not be the student's work
    always_prints: bool = False  # so a file that prints nothing is not the exercise, whatever it is called

    @property
    def is_fixed(self) -> bool:
        """Whether every student's file has the same name."""
        return NAME not in self.file_name

    @property
    def glob(self) -> str:
        return self.file_for("*")

    @property
    def starter(self) -> str:
        return self.file_for("your_name")

    @property
    def example(self) -> str:
        return self.file_for("ada_lovelace")

    @property
    def instruction(self) -> str:
        """Ends the sentence "Save this file as"."""
        return self.file_name if self.is_fixed else f"{self.file_for('<your name>')}, such as {self.example}"

    def file_for(self, student: str) -> str:
        return self.file_name.replace(NAME, student)

    def mentioned_in(self, text: str) -> bool:
        return self.topic.search(text) is not None

    def student_part(self, stem: str) -> str | None:
        """What stands where the student's name belongs, if the rest is as asked. Empty for a fixed name."""
        before, _, after = self.file_name.removesuffix(".py").partition(NAME)
        own = "()" if self.is_fixed else "(.*)"
        found = re.fullmatch(re.escape(before) + own + re.escape(after), stem, re.DOTALL)
        return found[1] if found else None


def topic_of(file_name: str, *others: str) -> re.Pattern[str]:
    """The fixed words of a file's name, however they are joined; or any of the other patterns."""
    patterns = list(others)
    for part in file_name.removesuffix(".py").split(NAME):
        words = re.findall(r"[^\W_]+", part)
        if words and not any(re.fullmatch(other, "".join(words), re.IGNORECASE) for other in others):
            # A single word may lie inside a name by chance, as `game` does in Gamez.
            edges = ("", "") if len(words) > 1 else ("(?<![a-z])", "(?![a-z])")
            patterns.insert(0, "[ _-]?".join(words).join(edges))
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
