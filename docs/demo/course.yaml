# The small course that `python3 run.py demo` grades. Its programs are model-written, and its students invented.
format: 1
title: Python 1 (an invented class)
roster: class.csv
late: {per_day: 2, most: 10}
assignments:
  tickets: {use: assignments/tickets, hand_ins: hand-ins/tickets, due: 2025-09-12}
  guess: {use: guess-my-number, hand_ins: hand-ins/guess, due: 2025-10-03, excused: [Chiara Nwosu]}
  blackjack: {use: classic, hand_ins: ../../submissions, due: 2025-11-21, weight: 2}
  casino: {use: casino, open: false, weight: 2}
