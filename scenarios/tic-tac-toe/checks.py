from grader.checks import check, expect

# Boards are written row by row, with a dot for a free square. Between them they have every line, every
# tie, and every three squares that are not a line.
X_HAS_WON = """
    ....OOXXX ...XXX.OO ..X.OX.OX ..XO.XO.X .OO...XXX .OOXXX... .X..XO.XO .X.OX.OX. X..X.OX.O X..XO.XO.
    XXX....OO XXX.OO... XO.OX...X .OX.XOX.. OOXOOXXXX OOXOXXXXO OOXXOOXXX OOXXOXOXX OOXXXXOXO OXOOXXXXO
    XOOOXXOXX XOOXOXXXO XXXOOXOXO ..X.XOXOO ..OOOXXXX X..X.OXOO""".split()
TIED = """
    OOXXXOOXX OXOOXXXOX OXOXOXXOX OXOXXOXOX OXXXOOOXX OXXXOOXOX OXXXXOOOX XOOOXXXXO XOXOOXXXO XOXOXXOXO
    XOXXOOOXX XOXXOXOXO XOXXXOOXO XXOOOXXOX XXOOOXXXO XXOOXXXOO""".split()
UNFINISHED = """
    ......... ........X .......OX ......OXX .....OOXX .X.X..OOX .OXX.OOX. O...XOXOX XO.O.X.XO .XOO.XXOX
    .OOOXXOXX .XXXOOXOO O.OXOXXOX OO.XXOXXO OOXOOXXX. OOXXX.OOX OXOOXOX.X OXOX.XOXO OXX.OOOXX OXXOXX.OO
    X.XOXOOXO XOO.XXXOO XOOXOO.XX XOXO.OXOX XOXXOXO.O XX.OOXOOX XXOOO.XXO XXOXXOOO.""".split()
PRINTED = {
    "XOXOXXOXO": ["X | O | X", "O | X | X", "O | X | O"],
    "XXO.O.X.O": ["X | X | O", "  | O |", "X |   | O"],
    ".OXOX...X": ["  | O | X", "O | X |", "  |   | X"],
    ".........": ["  |   |", "  |   |", "  |   |"],
}


def board_from(text, team="X"):
    """For the team "O", the two teams change places."""
    return list(text.translate(str.maketrans(".XO", " XO" if team == "X" else " OX")))


@check(points=8)
def an_empty_board(program):
    program.call("make_board").expect_returned(board_from("........."))


@check(points=14, hint="Which three squares belong on each line?")
def a_printed_board(program, draw):
    text = draw.one_of(PRINTED)
    printing = program.call("print_board", board_from(text))
    printing.expect_exactly(*PRINTED[text])
    printing.expect_arguments_unchanged()
    for line, wanted in zip(printing.lines, PRINTED[text], strict=False):
        if line.strip() == wanted.strip():
            expect(line == wanted, seen=f"It printed `{line}`.", wanted=f"That line must be `{wanted}`.")


@check(points=8, runs=30)
def the_player_names_a_free_square(program, draw):
    board = board_from(draw.one_of(UNFINISHED[:3]))
    square = draw.one_of([square for square in range(9) if board[square] == " "])
    move = program.call("get_player_move", board)
    move.type(square)
    move.expect_returned(square)
    move.expect_arguments_unchanged()


@check(points=10)
def the_player_names_other_squares_first(program, draw):
    move = program.call("get_player_move", board_from("XO.OX.X.."))
    move.type(*draw.one_of([[0], [1], [9], [-1], [12], [4, 3, 6], [9, 0], [0, 9], [9, 10, 1, 1]]))
    move.type(5)
    move.expect_returned(5)
    move.expect_arguments_unchanged()


@check(points=18, hint="Which squares are still free?")
def the_computer_takes_a_free_square(program, draw):
    text, team = draw.one_of(UNFINISHED), draw.one_of("XO")
    board = board_from(text, team)
    move = program.call("get_computer_move", board, team if text.count(".") % 2 else "XO".replace(team, ""))
    square = move.returned_as(int)
    expect(0 <= square <= 8, seen=f"It chose square {square}.", wanted="The squares are 0 to 8.")
    expect(board[square] == " ", seen=f"It chose square {square}, which is taken.")
    move.expect_arguments_unchanged()


@check(points=14, hint="Which line wins here? Is it looked at?")
def every_win_is_found(program, draw):
    text, team = draw.one_of(X_HAS_WON), draw.one_of("XO")
    verdict = program.call("check_for_winner", board_from(text, team))
    verdict.expect_returned(team)
    verdict.expect_arguments_unchanged()


@check(points=12)
def games_with_no_winner(program, draw):
    text = draw.one_of(UNFINISHED + TIED)
    verdict = program.call("check_for_winner", board_from(text, draw.one_of("XO")))
    verdict.expect_returned("tie" if text in TIED else "keep playing")
    verdict.expect_arguments_unchanged()
