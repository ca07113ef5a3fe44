"""Notes on a program's style, from its text alone. `notes.py` gathers them: one at most of each kind."""
