"""How the default assignment names and shows things."""

from grader._exercises import load_assignment

_CLASSIC = load_assignment("classic")
CLASSIC_EXERCISE = _CLASSIC.exercise
NAMING, PRESENTATION = _CLASSIC.naming, _CLASSIC.presentation
