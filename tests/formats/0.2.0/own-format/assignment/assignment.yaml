# Learnt from a solution, which gets full marks by it. You may edit it: `grader scenarios` checks it, and
# `grader play` shows the game that it describes. Whatever is not set here is as in the assignment it extends.
format: 1
name: "course"
extends: "classic"

rules:
  ranks: true
  aces: "1/11"
  hole_card: true
  naturals: true
  blackjack: "any"
  dealer_naturals: true

moves:
  stand: "stay"

cards:
  card: "{rank}{suit}"
  between: " "
  suits:
    diamonds: "D"
    hearts: "H"
    spades: "S"
    clubs: "C"
  hand: "{cards}"

status:
  deal:
    - "Hand for dealer: {dealer_card}"
    - "Hand for player: {player_hand}"
    - "total: {player_count}"
  hit:
    - "Hand for player: {player_hand}"
    - "total: {player_count}"
  final:
    - "Hand for dealer: {dealer_hand}"
    - "total: {dealer_count}"
    - "Hand for player: {player_hand}"
    - "total: {player_count}"

strings:
  win: "You win!"
  dealer_bust: "You win!"
  loss: "Dealer wins."
  tie: "Push."
  bust_line: "BUST!"
  blackjack: "BLACKJACK! The hand is yours!"
  dealer_blackjack: "BLACKJACK for the dealer, who wins."
  bad_input: "The only answers are 'hit' and 'stay'."
  prompt: "hit or stay?"

rubric:
  runs: 9
  deck: 7
  shuffle: 5
  deal: 7
  count: 7
  aces: 7
  status: 7
  hole-card: 5
  naturals: 5
  player-turn: 9
  bad-input: 4
  player-bust: 6
  dealer-turn: 9
  outcome: 9
  final-line: 4
  file-name: 0
  name-comment: 0
  no-todo: 0

slip_points: 2
spoiled_games: 0.8
