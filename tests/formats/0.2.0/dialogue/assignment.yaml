kind: dialogue
title: Raffle
file_name: raffle_<name>.py
solution: solution.py
range: 1 to 20
starter: "# TODO: write price and the raffle\n"
strict: false
partial_credit: 0.7
slip_points: 2
rubric: {runs: 10, name-comment: 3}
limits: {prompts: 30}
