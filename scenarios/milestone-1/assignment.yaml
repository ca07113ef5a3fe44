# The first stage of `classic`: deal, print one status block, and end.
format: 1
name: milestone-1
extends: classic
inherit_scenarios: false

rules:
  deal_only: true

rubric:
  runs: 15
  deck: 20
  shuffle: 15
  deal: 15
  count: 15
  status: 14
  file-name: 3
  name-comment: 3
  no-todo: 0  # the starter's later TODOs are still to come, so this is only a note
