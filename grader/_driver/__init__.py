"""Runs a console program, one fresh process per game. Only this stage touches students' processes."""
