"""Writes scenarios from a teacher's solution, by experiment. Start at `draft.py`."""
