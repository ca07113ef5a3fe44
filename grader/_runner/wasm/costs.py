"""What the sandbox costs, and what a teacher is told of a program that it does not suit."""

SLOWDOWN = 8  # a game may take this many times as long there; about 5 has been measured
SANDBOX_MB = 180  # what its process needs beside the program's own memory
TOO_SLOW_IN_THE_SANDBOX = "The program is too slow in the sandbox, where Python takes several times as long."
OUTSIDE_THE_SANDBOX = (
    "Grade it on Linux; or read it and, if it is harmless, "
    "grade it outside the sandbox with --driver portable."
)
