name: Split eights
deal: {player: [8 of clubs, 8, K], second: [5], dealer: [10, 7]}
moves: [split, stand, stand]
rounds: 2
expect: {last_line: "Two: Down", after_move: {1: ["Stake: 10", "My sum: 18"]}}
points: 2.5
hidden: true
---
name: Seeded
seed: 7
policy: stand at 17
