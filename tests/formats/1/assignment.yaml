# Every key of format 1. Do not edit: a later format gets a folder of its own.
format: 1
name: Period 4
extends: classic
inherit_scenarios: false
strict: true
partial_credit: 0.25
rules: {deal_only: false, ranks: true, aces: 1/11, hole_card: true, naturals: true, tie: dealer, soft_17: hit,
        double: true, split: true, rounds: true, bet: 5, chips: 50}
strings: {ruler: "====", player_hand: "Me:", player_count: "My sum:", second_hand: "Also:", second_count: "Its sum:",
          dealer_hand: "Bank:", dealer_count: "Bank sum:", bet: "Stake:", deck: "Left:", prompt: "Move?",
          final_result: "End:", blackjack: Natural, dealer_bust: Bank bust, win: Up, tie: Level, loss: Down,
          first_result: "One:", second_result: "Two:", chips: "Purse:", again: "More?"}
limits: {cpu_seconds: 1, wall_seconds: 20, memory_mb: 128, output_kb: 50, file_size_kb: 10, processes: 2,
         prompts: 60, runaway_games: 5, submission_cpu_seconds: 30}
rubric: {runs: 1, deck: 1, shuffle: 1, deal: 1, count: 1, aces: 1, status: 1, hole-card: 1, naturals: 1,
         player-turn: 1, bad-input: 1, player-bust: 1, double: 1, split: 1, dealer-turn: 1, outcome: 1,
         final-line: 1, bet: 1, rounds: 1, file-name: 1, name-comment: 1, no-todo: 1}
