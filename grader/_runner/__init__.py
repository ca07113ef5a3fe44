"""Runs a console program. Only this stage touches students' processes.

A game is one run of the program, from its first line to its end; nothing here knows what is being played.
The values that go in and come out are in `_model/running.py`, and the whole interface is:

    host = find_host()                                  # which Python, and which driver
    with open_driver(program, limits, host) as driver:
        ready = driver.start()                          # optional: which protection is in force
        tail, ending = driver.play(setup, answer)       # as often as needed
        status = driver.replay(setup, debug)            # one game on the user's own terminal

The same program, `Setup` and answers give the same output under any driver, each of which gives a game a
fresh process. `open_drivers` adds another, which plays many games in one.
"""
