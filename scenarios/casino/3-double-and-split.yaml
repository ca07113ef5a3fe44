name: A double that wins
deal:
  player: [6, 5, 9]
  dealer: [10, 8]
moves: [double]
expect:
  after_move:
    1: ["Your bet: 20", "Your chips: 120"]
  last_line: You won!
---
name: A double that busts
deal:
  player: [10, 4, K]
  dealer: [9, 5]
moves: [double]
expect:
  after_move:
    1: "Your chips: 80"
  last_line: You lost!
---
name: No double after a hit
deal:
  player: [2, 3, 9]
  dealer: [10, 8]
moves: [hit, double, stand]
expect:
  last_line: You lost!
---
name: A split that wins one hand
deal:
  player: [8, 8, K]
  second: [5]
  dealer: [10, 7]
moves: [split, stand, stand]
expect:
  last_line: "Second hand: You lost!"
---
name: Two faces are a pair
deal:
  player: [J, K, 9]
  second: [Q]
  dealer: [10, 8]
moves: [split, stand, stand]
expect:
  last_line: "Second hand: You won!"
---
name: A 10 and a face are not a pair
deal:
  player: [10, K]
  dealer: [10, 8]
moves: [split, stand]
expect:
  last_line: You won!
---
name: Both split hands bust
deal:
  player: [9, 9, 5, K]
  second: [6, Q]
  dealer: [10, 4]
moves: [split, hit, hit]
expect:
  last_line: "Second hand: You lost!"
