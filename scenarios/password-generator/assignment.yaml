# JR Heard's Password Generator project for Madison CS 3-4. The other files here carry 84 points.
format: 1
kind: dialogue
name: password-generator
title: Password Generator
file_name: password_generator_<name>.py

rubric:
  runs: 10
  file-name: 2
  name-comment: 2
  no-todo: 2

starter: |
  import random


  def generate_password():
      """Return a new password that is good every time."""
      # TODO: pick the characters at random, and return them as one string


  if __name__ == "__main__":
      print(generate_password())
