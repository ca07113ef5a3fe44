# Labels for the example class in submissions/, all for the `classic` assignment (milestone 2, `strict` off).
# The programs are model-written and model-labelled. No real student wrote them, and every name is invented.
#
# Each entry is keyed by file name:
#   faults: the rule id of each planted bug. Empty for a correct program.
#   also:   rule ids a fair grader could report as well, or instead, as a direct visible consequence of those bugs.
#           Any id in neither list is a false finding.
#   note:   the bug, or what is unusual about a correct program. "subtle:" marks a bug that needs a particular
#           deal or input to show.
#
# The rule ids are defined in docs/classic.md.

blackjack_amelia_hartwell.py:
  faults: []
  also: []
  note: "a top-level script with running counts"
blackjack_bruno_castellan.py:
  faults: []
  also: []
  note: "small functions and a __main__ guard"
blackjack_chiara_nwosu.py:
  faults: []
  also: []
  note: "classes for the deck, the hands and the game"
blackjack_dmitri_falkner.py:
  faults: []
  also: []
  note: "recursion in place of loops; no list is changed in place"
blackjack_esme_valdivia.py:
  faults: []
  also: []
  note: "never shuffles: picks each card with random.choice and removes it"
blackjack_farid_lockhart.py:
  faults: [dealer-turn]
  also: []
  note: "subtle: the dealer draws on 17"
blackjack_greta_osei.py:
  faults: [outcome]
  also: []
  note: "subtle: there is no tie branch, so equal counts are announced as a loss"
blackjack_hamish_tanaka.py:
  faults: [final-line]
  also: []
  note: "says \"You win!\" instead of \"You won!\""
blackjack_ingrid_mwangi.py:
  faults: [runs]
  also: [outcome, final-line]
  note: "subtle: the tie branch joins a number to a string and raises TypeError"
blackjack_jonah_petrakis.py:
  faults: [runs]
  also: []
  note: "does not compile: the dealer's while has no colon"
blackjack_kavya_lindstrom.py:
  faults: [bad-input]
  also: []
  note: "anything that is not hit is taken as stand"
blackjack_leon_abara.py:
  faults: [dealer-turn, final-line, no-todo]
  also: []
  note: "three separate bugs: the dealer stands on 16, the tie line has no apostrophe, and a TODO is left"
