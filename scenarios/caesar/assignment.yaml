# JR Heard's Caesar Cipher project for Madison CS 3-4. The checks in checks.py carry the other 84 points.
format: 1
kind: dialogue
name: caesar
title: Caesar Cipher
file_name: caesar_<name>.py

rubric:
  runs: 10
  file-name: 2
  name-comment: 2
  no-todo: 2

starter: |

  def encrypt(text, key):
      """Return the text with each capital from A to Z moved forward by `key` places."""
      # TODO: write this function


  def decrypt(text, key):
      """Return the text as it was before it was encrypted with this key."""
      # TODO: write this function


  def main():
      """Ask the three questions, and print the result."""
      # TODO: write this function


  if __name__ == "__main__":
      main()
