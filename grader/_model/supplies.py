"""What an assignment gives to every program that is run for it, the teacher's solution included."""

from dataclasses import dataclass

from .running import Attachment


@dataclass(frozen=True)
class Supplies:
    files: tuple[Attachment, ...] = ()
    own_copies: bool = True  # a student's file of the same name is used in place of one of these
    packages: tuple[str, ...] = ()  # as pip takes them
