name: The opening deal
deal:
  player: [9, 4]
  dealer: [1, 10, 7]
moves: [stand]
expect:
  after_move:
    0: ["Your count: 13", "Dealer's count: 11", "Number of cards in deck: 48"]
  last_line: You lost!
---
name: Hit until bust
deal:
  player: [5, 4, 6, 3, 9]
  dealer: [10, 4]
policy: hit until bust
expect:
  last_line: You lost!
---
name: Bust on exactly 22
deal:
  player: [10, 6, 6]
  dealer: [9, 5]
moves: [hit]
expect:
  last_line: You lost!
---
name: The player on 21
deal:
  player: [10, 5, 6]
  dealer: [9, 4, 5]
moves: [hit, stand]
expect:
  last_line: You won!
---
name: A long hand for the player
deal:
  player: [1, 2, 1, 2, 3, 1, 4, 2, 3]
  dealer: [10, 8]
policy: stand at 19
expect:
  last_line: You won!
