"""What a teacher's `checks.py` may use. Only the names in `__all__` are public.

from grader.checks import check, expect

@check(points=10, hint="Which squares are still free?")
def the_computer_takes_a_free_square(program, draw):
    board = draw.one_of(UNFINISHED_BOARDS)
    move = program.call("get_computer_move", board, "O")
    move.expect_arguments_unchanged()
    expect(board[move.returned] == " ", seen=f"It chose square {move.returned}, which is taken.")
"""

from ._dialogue.checking.choices import Draw
from ._dialogue.checking.expectations import check, expect, expect_picked_from, expect_varies
from ._dialogue.checking.program_calls import Called, KeptObject, StudentProgram
from ._dialogue.checking.program_runs import ProgramRun
from ._model.running import END_OF_INPUT as CTRL_D

__all__ = [
    "CTRL_D",
    "Called",
    "Draw",
    "KeptObject",
    "ProgramRun",
    "StudentProgram",
    "check",
    "expect",
    "expect_picked_from",
    "expect_varies",
]
