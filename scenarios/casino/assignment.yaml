# The follow-up to `classic`, with real Blackjack's features.
format: 1
name: casino
extends: classic
inherit_scenarios: false

rules:
  ranks: true
  aces: 1/11
  hole_card: true
  naturals: true
  tie: player
  soft_17: stand
  double: true
  split: true
  rounds: true
  bet: 10
  chips: 100

rubric:
  runs: 8
  deck: 4
  shuffle: 3
  deal: 4
  count: 4
  aces: 9
  status: 4
  hole-card: 6
  naturals: 6
  player-turn: 5
  bad-input: 3
  player-bust: 4
  double: 7
  split: 10
  dealer-turn: 5
  outcome: 5
  final-line: 2
  bet: 4
  rounds: 4
  file-name: 1
  name-comment: 1
  no-todo: 1

strings:
  second_hand: "Your second hand:"
  second_count: "Your second count:"
  bet: "Your bet:"
  blackjack: Blackjack, you won!
  first_result: "First hand:"
  second_result: "Second hand:"
  chips: "Your chips:"
  # Required only under `strict`.
  prompt: Do you want to 'hit', 'stand', 'double' or 'split'?
  again: Do you want to play again, 'yes' or 'no'?
