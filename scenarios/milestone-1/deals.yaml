name: The opening deal
deal:
  player: [9, 4]
  dealer: [1, 10]
expect:
  after_move:
    0: ["Your count: 13", "Dealer's count: 11", "Number of cards in deck: 48"]
---
name: Two aces each
deal:
  player: [1, 1]
  dealer: [1, 1]
---
name: Two tens each
deal:
  player: [10, 10]
  dealer: [10, 10]
---
name: Your own shuffle
seed: 1
