# JR Heard's Mad Libs project for Madison CS 3-4. The checks in checks.py carry the other 84 points.
format: 1
kind: dialogue
name: mad-libs
title: Mad Libs
file_name: mad_lib_<name>.py

rubric:
  runs: 10
  file-name: 2
  name-comment: 2
  no-todo: 2

starter: |

  def mad_lib():
      """Ask five or more questions, and return a story that has every answer in it."""
      # TODO: ask the questions

      # TODO: put the answers into a story, and return it


  if __name__ == "__main__":
      print(mad_lib())
