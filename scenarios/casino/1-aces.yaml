name: The dealer's first card is face down
deal:
  player: [9, 4]
  dealer: [K, 7]
moves: [stand]
expect:
  after_move:
    0: "Dealer's count: 7"
  last_line: You lost!
---
name: An ace counts 11
deal:
  player: [A, 8]
  dealer: [10, 8]
moves: [stand]
expect:
  after_move:
    0: "Your count: 19"
  last_line: You won!
---
name: A soft hand turns hard
deal:
  player: [A, 6, 9, 4]
  dealer: [10, 9]
moves: [hit, hit, stand]
expect:
  after_move:
    1: "Your count: 16"
  last_line: You won!
---
name: Three aces
deal:
  player: [A, A, A, 7]
  dealer: [10, 9]
moves: [hit, hit, stand]
expect:
  last_line: You won!
---
name: The dealer stands on a soft 17
deal:
  player: [10, 8]
  dealer: [A, 6]
moves: [stand]
expect:
  last_line: You won!
---
name: Blackjack
deal:
  player: [A, K]
  dealer: [9, 5]
expect:
  last_line: Blackjack, you won!
---
name: An ace and a 10 is a plain win
deal:
  player: [10, A]
  dealer: [9, 5]
expect:
  last_line: You won!
