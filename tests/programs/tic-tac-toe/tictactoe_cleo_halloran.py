# Cleo Halloran
import random
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def make_board():
    return [" "] * 9

def print_board(board):
    for start in (0, 3, 6):
        print(" | ".join(board[start:start + 3]))

def get_player_move(board):
    while True:
        square = int(input("Which square? "))
        if square <= 8 and board[square] == " ":
            return square
        print("You cannot go there.")

def get_computer_move(board, computer_team):
    free = [i for i in range(9) if board[i] == " "]
    return random.choice(free)

def check_for_winner(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] and board[a] != " ":
            return board[a]
    if " " not in board:
        return "tie"
    return "keep playing"

if __name__ == "__main__":
    board = make_board()
    team = input("X or O? ")
    other = "O" if team == "X" else "X"
    turn = "X"
    while check_for_winner(board) == "keep playing":
        print_board(board)
        square = get_player_move(board) if turn == team else get_computer_move(board, other)
        board[square] = turn
        turn = "O" if turn == "X" else "X"
    print(check_for_winner(board))
