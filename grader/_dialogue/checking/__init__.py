"""Checks: what must be true of a program, whatever it is given and whatever it picks at random.

A check is a function in the teacher's `checks.py`, or a scenario with a `chance` key. `examining.py` plays
each for many cases, and is the place to start reading.
"""
