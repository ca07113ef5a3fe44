# JR Heard's Tic-Tac-Toe project for Madison CS 3-4. The checks in checks.py carry the other 84 points.
format: 1
kind: dialogue
name: tic-tac-toe
title: Tic-Tac-Toe
file_name: tictactoe_<name>.py

rubric:
  runs: 10
  file-name: 2
  name-comment: 2
  no-todo: 2

starter: |
  import random


  def make_board():
      """Return a new board: a list of nine spaces."""
      # TODO: write this function


  def print_board(board):
      """Print the board as three lines."""
      # TODO: write this function


  def get_player_move(board):
      """Ask until the player names a free square, and return its number."""
      # TODO: write this function


  def get_computer_move(board, computer_team):
      """Return the number of a free square."""
      # TODO: write this function


  def check_for_winner(board):
      """Return "X", "O", "tie" or "keep playing"."""
      # TODO: write this function


  # The game is written for you. It works once your five functions do.
  if __name__ == "__main__":
      wants_x = input("Will you play X or O? ").strip().upper() == "X"
      computer_team = "O" if wants_x else "X"
      team = random.choice(["X", "O"])
      print(team, "starts.")
      board = make_board()
      result = "keep playing"
      while result == "keep playing":
          if team == computer_team:
              square = get_computer_move(board, computer_team)
          else:
              print_board(board)
              square = get_player_move(board)
          board[square] = team
          result = check_for_winner(board)
          team = "O" if team == "X" else "X"
      print_board(board)
      print("Nobody wins." if result == "tie" else f"{result} wins!")
