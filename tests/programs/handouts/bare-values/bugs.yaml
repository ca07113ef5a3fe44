- name: only-one-ace-drops
  old: "while total > 21 and aces > 0:"
  new: "if total > 21 and aces > 0:"
  rule: aces
- name: dealer-draws-once
  old: "while score(theirs) < 17:"
  new: "if score(theirs) < 17:"
  rule: dealer-turn
- name: asks-on-22
  old: "natural(theirs) or score(mine) > 21:"
  new: "natural(theirs) or score(mine) > 22:"
  rule: player-bust
- name: comparison-backwards
  old: "if score(mine) > score(theirs):"
  new: "if score(mine) < score(theirs):"
  rule: outcome
- name: no-nine
  old: "8, 9, 10,"
  new: "8, 10,"
  rule: deck
