name: Hit until bust
deal:
  player: [5, 4, J, Q]
  dealer: [10, 4]
policy: hit until bust
expect:
  last_line: You lost!
---
name: Pizza is not a move
deal:
  player: [10, 4, 5]
  dealer: [10, 8]
moves: [pizza, hit, stand]
expect:
  last_line: You won!
---
name: The dealer busts
deal:
  player: [10, 3]
  dealer: [Q, 5, 9]
moves: [stand]
expect:
  last_line: Dealer busts, you won!
---
name: A tie goes to the player
deal:
  player: [K, 8]
  dealer: [9, 9]
moves: [stand]
expect:
  last_line: You won!
---
name: The next round starts afresh
deal:
  player: [5, 6, 9]
  dealer: [10, 9]
moves: [double]
rounds: 2
expect:
  last_line: You won!
---
name: Your own shuffle, for three rounds
seed: 1
policy: stand at 17
rounds: 3
