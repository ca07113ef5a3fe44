"""The few words in which exercises differ when they speak of the same fault."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Terms:
    run: str = "run"  # one run of the program
    program: str = "program"
    entry: str = "answer"  # one line that is typed
    needs: str = "a few values"  # all that a run has to keep in memory
    mix_up: str = "a whole list in place of one of its items"  # a usual cause of that kind of TypeError
    emptied: str = "What should happen when it is empty?"
