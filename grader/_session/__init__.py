"""Talks to a program of which nothing is known. Every exercise plays its programs through this package.

`talking` runs a program once and gives a `Transcript`. `probing` replays a run up to a question and tries
`answers` there, and `tape` replays one with other random draws. Nothing here waits for a program: it is
called back, or runs it again from its start. So it needs no threads, and works the same under every driver.
"""
