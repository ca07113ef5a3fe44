# What a student is told for each kind of fault, in the order in which they are best fixed.
#
#   message   the pattern; patterns.py sharpens it where the failing games have something in common
#   seen      what happened in the game shown, and `wanted` what should have
#   hint      a place to look, never the code
#   explains  kinds that this one also causes, which are then not reported. A crash also answers to its
#             error's name, and to `empty-deck` if it drew from an empty list.
#
# {names} are the fault's facts.

syntax:
  rule: runs
  message: Python cannot read your program.
  seen: "{error}: {detail}"
  wanted: Python has to read the whole file before it runs any of it.
  hint: "{advice}"
crash:
  rule: runs
  message: Your program crashed with {an_error}{when}.
  seen: "{error}: {detail}"
  wanted: A game must reach its result without an error.
  hint: "{advice}"
  explains: [never-dealt, never-drawn]  # a card that crashes the program is never shown
cpu:
  rule: runs
  message: Your program kept running{when}{where}.
  seen: It was stopped after using more than its time for one game.
  wanted: Every loop must come to an end.
  hint: Look at that loop. What has to change for it to stop, and does it change in this game?
  explains: [memory, output]
output:
  rule: runs
  message: Your program kept printing{when}{where}.
  seen: It was stopped after printing far more than a game needs.
  wanted: Every loop must come to an end.
  hint: Look at the loop around that print. What has to change for it to stop?
memory:
  rule: runs
  message: Your program ran out of memory{when}{where}.
  seen: It was stopped after using far more memory than a game needs.
  wanted: A game needs only a deck and two hands.
  hint: Look for a loop that keeps adding to a list.
wall:
  rule: runs
  message: Your program stopped responding{when}.
  seen: It did not ask for input, and it did not end.
  wanted: Read each move with input(), and let the program end after the result.
  hint: Look for something other than input() that waits.
prompts:
  rule: runs
  message: Your program kept asking questions.
  seen: It was stopped after asking far more often than a game needs.
  wanted: The game must get under way, and come to an end.
  hint: Look at the loop around input(). Which answer lets it finish?
killed:
  rule: runs
  message: Your program brought Python itself down{when}.
  seen: Python stopped with {error}.
  wanted: A game must reach its result without an error.
  hint: Take out anything that reaches beneath Python, such as ctypes or a raised recursion limit.
no-block:
  rule: status
  message: Your program never shows the cards.
  seen: There is no status block in what it printed.
  wanted: Show the status block after the deal, after every hit and after the dealer's turn.
  hint: Is print_game_status ever called? A function does nothing until it is.

wrong-deck:
  rule: deck
  message: Your deck is not the right 52 cards.
  seen: It holds {size} cards before the deal.
  wanted: "{deck_rule}"
  hint: Print your deck just before you shuffle it, and go through one suit card by card.
  explains: &deck-symptoms [foreign-card, card-twice, opening-total, never-dealt, never-drawn, one-suit, one-rank, stuck-card, count, count-not-number]
shuffle-loses-cards:
  rule: deck
  message: Your deck is right until you shuffle it, and then some cards are gone.
  seen: After one shuffle, your deck {difference}.
  wanted: Shuffling changes the order of the cards and nothing else.
  hint: Can your shuffle take the same card twice, or copy one card over another?
  explains: *deck-symptoms
deck-size:
  rule: deck
  message: Your deck has {total} cards instead of 52.
  seen: After the deal, {left} cards were left.
  wanted: "{deck_rule}"
  hint: Print the length of your deck once it is built, and again just before you deal.
  explains: *deck-symptoms
foreign-card:
  rule: deck
  message: Your game deals cards that are not in a real deck.
  seen: It dealt the {card}.
  wanted: "{deck_rule}"
  hint: Look at the values and suit names that you build the cards from.
  explains: [card-twice, never-dealt, never-drawn, stuck-card]

same-game:
  rule: shuffle
  message: Every game starts with the same cards.
  seen: The same hands were dealt in all {games} runs.
  wanted: The cards must come in a different order each time the program runs.
  hint: Is the deck shuffled after all its cards are in it, and do you deal from that same list?
fixed-seed:
  rule: shuffle
  message: Your program seeds its randomness with a fixed value, so every game is the same.
  seen: The same hands were dealt in all {games} runs.
  wanted: The cards must come in a different order each time the program runs.
  hint: A fixed seed is handy while testing. Does the finished game need it?
same-deals:
  rule: shuffle
  message: The same few deals keep coming back.
  seen: In {games} runs, {times} began with the same hands as an earlier run.
  wanted: A shuffled deck almost never gives the same deal twice.
  hint: Does your shuffle move each card by itself, or only whole runs of cards?
one-suit:
  rule: shuffle
  message: Your deck is only partly shuffled, so a hand's first cards are of one suit.
  seen: That happened in {times} of {games} runs.
  wanted: Any card can come up at any time.
  hint: Is the whole deck shuffled together, after the suits are joined?
one-rank:
  rule: shuffle
  message: Your deck is only partly shuffled, so a hand's first cards have one value.
  seen: That happened in {times} of {games} runs.
  wanted: Any card can come up at any time.
  hint: Is the whole deck shuffled together, after it is built?
stuck-card:
  rule: shuffle
  message: Your deck is only partly shuffled, so the same card keeps coming up.
  seen: The {card} came up as {place} in {times} of {games} runs.
  wanted: Any card can come up at any time.
  hint: Does your shuffle reach both ends of the deck, and does every draw use the shuffled deck?
never-dealt:
  rule: shuffle
  message: Some of your cards can never be dealt.
  seen: In {games} runs, your game never dealt {missing}.
  wanted: Any card can come up at any time.
  hint: Which places in the deck can your shuffle or your random pick reach? Check the first and the last.
never-drawn:
  rule: shuffle
  message: After the deal, cards are drawn from only part of the deck.
  seen: None of the {times} cards that {who} drew was one of the {suit}.
  wanted: Any card can come up at any time.
  hint: Which places in the deck can that draw reach? Compare it with the deal.

format:
  rule: status
  message: A line of your status block is not quite as in the handout.
  seen: Your program printed `{printed}`.
  wanted: It must be exactly `{wanted}`.
  hint: Compare the two character by character. Spaces, capitals and brackets all count.
format-missing:
  rule: status
  message: A line is missing from your status block.
  seen: The block has no line like `{wanted}` in its place.
  wanted: Every line of the block must be there, in the handout's order.
  hint: Compare your print_game_status with the handout's, line by line.
hands-swapped:
  rule: status
  message: A status block has your hand and the dealer's the wrong way round.
  seen: Your cards are shown as the dealer's, and the dealer's as yours.
  wanted: Your hand and count come first, then the dealer's.
  hint: Compare each call to print_game_status with the order of its parameters.

opening-size:
  rule: deal
  message: The deal does not give two cards each.
  seen: You started with {player} and the dealer with {dealer}.
  wanted: You and the dealer each start with two cards.
  hint: Count how many cards each hand gets before the first status block.
  explains: [dealer-early, opening-total, card-twice, not-removed, count, hole-shown]
leftover-hand:
  rule: deal
  message: A round starts with a second hand on the table.
  seen: The first block of the round shows a second hand.
  wanted: There is a second hand only after a split.
  hint: Where is the second hand emptied?
  explains: [opening-total, card-twice]
opening-total:
  rule: deal
  message: The deck is the wrong size after the deal.
  seen: "{left} cards were left."
  wanted: Each card that is dealt leaves the deck, so {right} should be left.
  hint: Compare how many cards you put in the hands with how many you take out of the deck.
not-removed:
  rule: deal
  message: A card that is drawn stays in the deck.
  seen: The deck had {had} cards before the draw, and {left} after it.
  wanted: It should have {right}, as each card that is drawn leaves it.
  hint: Look at how that card is drawn. Is it taken out of the deck, or only copied?
cards-vanish:
  rule: deal
  message: Cards leave the deck without reaching a hand.
  seen: The deck went from {had} cards to {left}.
  wanted: It should have {right}, as cards only move from the deck to a hand.
  hint: Find each place that takes a card from the deck. Does that card always go into a hand?
card-twice:
  rule: deal
  message: The same card is dealt more than once.
  seen: The {card} is on the table {times} times.
  wanted: A card that has been dealt cannot come up again.
  hint: Is the card that you take out of the deck the same one that you put in the hand?
card-lost:
  rule: deal
  message: A card disappears from a hand.
  seen: The {card} was in a hand, and then it was not.
  wanted: A hand keeps its cards until the game is over.
  hint: When a card is drawn, is it added to the hand, or does it take the place of something?

count-not-number:
  rule: count
  message: A count is not a number.
  seen: With {hand}, {whose} count was shown as `{shown}`.
  wanted: Those cards count {right}.
  hint: Where does that count come from? If it is a function, what does the function give back?
  explains: [count, ace-count, hole-count, TypeError, natural-missed]
count:
  rule: count
  message: A count does not match its hand.
  seen: With {hand}, {whose} count was shown as {shown}.
  wanted: Those cards count {right}.
  hint: Follow that count from the deal to this block. Is each card added once, with its own value?
  explains: [ace-count, hole-count, empty-deck]
ace-count:
  rule: aces
  message: An ace is counted wrongly.
  seen: With {hand}, {whose} count was shown as {shown}.
  wanted: Those cards count {right}. An ace is 11, or 1 where 11 would bust.
  hint: Work this hand out on paper. Can your program change its mind about an ace, and about each one?
hole-shown:
  rule: hole-card
  message: The dealer's first card is not face down during your turn.
  seen: The block does not show the dealer's first card, and only that one, as ['?', '?'].
  wanted: It stays face down until your turn is over.
  hint: Look at what you pass as the dealer's hand each time you show the table.
  explains: [hole-count, count, ace-count]
hole-count:
  rule: hole-card
  message: The dealer's count gives away the face-down card.
  seen: With {hand}, the dealer's count was shown as {shown}.
  wanted: Only the card that is face up counts, so it should be {right}.
  hint: Which hand is that count worked out from?
hole-wrong-card:
  rule: hole-card
  message: The wrong one of the dealer's cards is face down.
  seen: The {card} was face up during your turn, and it is the dealer's first card.
  wanted: The first card is face down and the second is face up.
  hint: Which of the dealer's cards do you show beside ['?', '?']?
hole-never-turned:
  rule: hole-card
  message: The dealer's first card is never turned over.
  seen: It is still face down in the final block.
  wanted: After the dealer's turn, show all of the dealer's cards.
  hint: What tells your last status block that the player's turn is over?
  explains: [ends-on-21, bust-on-21]

no-prompt:
  rule: player-turn
  message: Your program does not ask for a move.
  seen: You had {total}, and the game went on without asking.
  wanted: Below 21, ask whether to hit or stand.
  hint: Look at the condition of your turn's loop. Is it true straight after the deal?
  explains: [turn-cut, early-bust, split-cut-short]
stand-draws:
  rule: player-turn
  message: Typing `stand` gives you a card.
  seen: After `stand`, your hand had another card.
  wanted: "`stand` ends your turn with the cards that you have."
  hint: Look at the test for `hit`. Could it be true whatever was typed?
  explains: [bad-input-draws, double-allowed, split-allowed, double-asks, split-hands, bet, count]
stand-asks:
  rule: player-turn
  message: Typing `stand` does not end your turn.
  seen: After `stand`, your program asked for another move.
  wanted: After `stand`, it is the dealer's turn.
  hint: What makes your turn's loop stop, and does typing `stand` make that happen?
  explains: [bad-input-ends, hit-ignored, split-wrong-hand]
no-opening-block:
  rule: status
  message: The cards are not shown before the first move.
  seen: Your program asked for a move before it had printed a status block.
  wanted: Show the status block straight after the deal.
  hint: Look at what comes between the deal and the first input().
  explains: [stand-draws, no-block-after-card, hit-ignored, split-allowed, split-ignored]
block-during-deal:
  rule: status
  message: The status block is shown before the deal is finished.
  seen: A block was printed before you and the dealer had two cards each.
  wanted: Show the first block once all four cards are dealt.
  hint: Is the first print_game_status inside the loop that deals, or above it?
no-block-after-card:
  rule: status
  message: The new card is not shown straight after a hit.
  seen: After `{move}`, there was no status block with just your new card added.
  wanted: Show the status block each time you get a card, even when it takes you to 21 or over.
  hint: Follow one hit through your loop. Does every path print the block, and after the card is added?
  explains: [hit-ignored, double-ignored, split-ignored, hit-many, unasked-card, stand-draws]
hit-ignored:
  rule: player-turn
  message: Typing `hit` does not give you a card.
  seen: You had {total} and typed `hit`, and your hand stayed the same.
  wanted: "`hit` adds one card to your hand."
  hint: Look at the test for `hit`, and at which list the new card goes into.
  explains: [bad-input-ends, cards-vanish, count]
hit-to-dealer:
  rule: player-turn
  message: Typing `hit` gives the dealer a card.
  seen: After `hit`, the dealer's hand had another card.
  wanted: "`hit` adds one card to your hand, and none to the dealer's."
  hint: Which hands change in the part of your program that handles `hit`?
  explains: [dealer-early, dealer-after-bust, no-block-after-card]
unasked-card:
  rule: player-turn
  message: You get a card that you did not ask for.
  seen: The {card} joined your hand without a `hit` of its own.
  wanted: You get one card for each `hit`, and no others.
  hint: Is a new move read before each card is drawn?
  explains: &never-reads [early-bust, turn-cut, bust-on-21, cpu, output]
hit-many:
  rule: player-turn
  message: One `hit` gives you more than one card.
  seen: After one `hit`, your hand had {cards} more cards.
  wanted: "`hit` adds exactly one card, and then you are asked again."
  hint: How many times does a card get drawn before the next input()?
  explains: *never-reads
early-bust:
  rule: player-bust
  message: You lose at once with a count that is not over 21.
  seen: You had {total}, and the game ended with a loss before you could stand.
  wanted: Only a count over 21 is a bust.
  hint: Look at your test for a bust. Is it true at {total}?
  explains: [turn-cut, bust-on-21, lost-on-21, no-final-block-on-21, early-result]
turn-cut:
  rule: player-turn
  message: Your turn ends before you stand.
  seen: You had {total} after a hit, and were not asked again.
  wanted: Below 21, ask again after every hit.
  hint: What ends your turn's loop? Check its condition, and how far each break is indented.
  explains: [bad-input-ends, split-cut-short]
dealer-early:
  rule: dealer-turn
  message: The dealer draws during your turn.
  seen: The dealer had more than two cards before you stood.
  wanted: The dealer draws only after you stand.
  hint: Look at where the dealer's drawing sits. Is it inside your turn's loop, or before it?
  explains: [dealer-after-bust, no-block-after-card]

bad-input-crash:
  rule: bad-input
  message: Your program crashes when what is typed is not a move.
  seen: "After {typed}: {error}: {detail}"
  wanted: Anything that is not a move must be ignored, and the question asked again.
  hint: "{advice}"
bad-input-draws:
  rule: bad-input
  message: Typing something that is not a move gives you a card.
  seen: After {typed}, your hand had another card.
  wanted: Anything that is not a move must change nothing.
  hint: Follow {typed} through your tests of the move. Which branch does it end up in?
  explains: &illegal-moves [double-allowed, split-allowed]
bad-input-ends:
  rule: bad-input
  message: Typing something that is not a move ends your turn.
  seen: After {typed}, your program did not ask again.
  wanted: Anything that is not a move must be ignored, and the question asked again.
  hint: Follow {typed} through your tests of the move. Which branch does it end up in?
  explains: *illegal-moves

no-final-block:
  rule: status
  message: There is no status block after the dealer's turn.
  seen: After you stood, no status block was printed.
  wanted: Show the block once when the dealer's turn is over, even if the dealer drew nothing.
  hint: Follow this game from `stand` to the result. Does that path print the block?
  explains: [no-final-block-on-21, ends-on-21, bust-on-21]
final-block-early:
  rule: status
  message: The final status block does not show the dealer's new cards.
  seen: The block shows the dealer on {dealer}, and then the dealer is said to bust.
  wanted: Show the block once the dealer has finished drawing.
  hint: Does the last print_game_status come before the dealer's loop, or after it?
  explains: [dealer-stops, ends-on-21, bust-on-21]
bust-on-21:
  rule: player-bust
  message: Exactly 21 is treated as a bust.
  seen: You had 21, and lost before the dealer had played.
  wanted: Only a count over 21 is a bust. On 21, the dealer still plays.
  hint: Look at your test for a bust. Is it true at 21?
  explains: [lost-on-21, no-final-block-on-21, ends-on-21]
asks-after-bust:
  rule: player-bust
  message: You are asked for a move after going bust.
  seen: You had {total}, and were asked for another move.
  wanted: Over 21, the game ends at once.
  hint: What makes your turn's loop stop? Does it stop at {total}?
dealer-after-bust:
  rule: player-bust
  message: The dealer draws after you have gone bust.
  seen: You had {total}, and the dealer still took cards.
  wanted: Over 21 you have lost, and the dealer draws nothing.
  hint: After your turn, what decides whether the dealer plays?

natural-missed:
  rule: naturals
  message: 21 on your first two cards does not win at once.
  seen: You were dealt {hand}, and the round went on.
  wanted: An ace with a face or a 10 wins straight away. Nobody draws.
  hint: What does your program check between the deal and the first move? Try the two cards in both orders.
  explains: [natural-result]
false-natural:
  rule: naturals
  message: A hand that is not 21 wins at once.
  seen: You were dealt {hand}, which is {total}, and won without a move.
  wanted: Only an ace with a face or a 10 wins straight away.
  hint: Try your test for a natural on these two cards.
  explains: [natural-missed, natural-result, no-prompt]
natural-result:
  rule: naturals
  message: Blackjack is announced for the wrong hands.
  seen: With {hand}, your program said `{printed}`.
  wanted: It should say `{wanted}`. Blackjack is an ace and a face, as your first two cards.
  hint: Look at your test for Blackjack. What does it make of a 10, and of a hand that came later?
double-ignored:
  rule: double
  message: Typing `double` does not give you a card.
  seen: You had {total} and typed `double`, and your hand stayed the same.
  wanted: As a first move, `double` doubles the bet and gives you exactly one card.
  hint: Look at when your program allows `double`.
double-many:
  rule: double
  message: Typing `double` gives you more than one card.
  seen: After `double`, your hand had {cards} more cards.
  wanted: "`double` gives you exactly one card."
  hint: How many draws lie on the path that `double` takes?
double-asks:
  rule: double
  message: You are asked for a move after doubling.
  seen: You doubled, got your card, and were asked again.
  wanted: After the one card, your turn is over.
  hint: What ends your turn after `stand`? Does `double` do that too?
double-allowed:
  rule: double
  message: You can double when it is not your first move.
  seen: With {hands}, `double` changed the game.
  wanted: Double only as your first move. At any other time it is bad input.
  hint: What does your program check before it accepts `double`?
split-ignored:
  rule: split
  message: A pair cannot be split.
  seen: With {hands}, `split` did not give you two hands.
  wanted: Two cards of the same rank, or any two faces, are a pair.
  hint: Try your test for a pair on these two cards.
split-allowed:
  rule: split
  message: You can split when you should not be able to.
  seen: With {hands}, `split` changed the game.
  wanted: Split only a pair, and only as your first move. A 10 and a face are not a pair.
  hint: What does your program check before it accepts `split`? Does it compare ranks or values?
split-hands:
  rule: split
  message: The two hands are wrong after a split.
  seen: The block does not show two hands that each hold one card of the pair.
  wanted: Each card of the pair starts a hand, and each hand gets one new card straight away.
  hint: Print both hands just after the split.
split-wrong-hand:
  rule: split
  message: After a split, a hit goes to the wrong hand.
  seen: The new card joined the hand that was not being played.
  wanted: Play the first hand until it stands or busts, and then the second.
  hint: How does your program know which hand a hit is for?
split-cut-short:
  rule: split
  message: After a split, the second hand is not played.
  seen: The round ended before the second hand had stood or bust.
  wanted: Both hands get a turn, whatever happens to the first.
  hint: Where does your program go when the first hand is finished?

ends-on-21:
  rule: dealer-turn
  message: The dealer does not get a turn when you have 21.
  seen: You had 21, and the game ended with the dealer on {dealer}.
  wanted: On 21 the dealer still plays, and may tie.
  hint: Follow your program from a count of exactly 21. Does it reach the dealer's loop?
  explains: [no-final-block-on-21, wrong-result, lost-on-21]
dealer-stops:
  rule: dealer-turn
  message: Your dealer stops below 17.
  seen: Your dealer stopped on {total}.
  wanted: "{dealer_rule}"
  hint: Look at the dealer's loop. What makes it stop at {total} in this game?
  explains: [ends-on-21, bust-on-21, empty-deck]
dealer-overdraws:
  rule: dealer-turn
  message: Your dealer keeps drawing at 17 or more.
  seen: Your dealer had {total} and took another card.
  wanted: "{dealer_rule}"
  hint: Look at the dealer's loop. Is its condition still true at {total}, with these cards?
extra-blocks:
  rule: status
  message: The status block is shown more than once in the dealer's turn.
  seen: After your turn, {blocks} blocks were printed.
  wanted: Show the block exactly once, when the dealer has finished.
  hint: Is a call to print_game_status inside the dealer's loop, or is there a second one after it?
two-final-blocks:
  rule: status
  message: The final status block is shown more than once.
  seen: After you stood, {blocks} blocks were printed.
  wanted: Show the block exactly once, when the dealer has finished.
  hint: Follow this game from `stand` to the result, and count the calls to print_game_status.
no-final-block-on-21:
  rule: status
  message: There is no final status block when you have 21.
  seen: After the block with your 21, no other was printed.
  wanted: Show the block once more when the dealer's turn is over, even if the dealer drew nothing.
  hint: Follow your program from a count of exactly 21 to the result.
second-block:
  rule: status
  message: The status block is shown more than once.
  seen: A second block followed the first.
  wanted: For this milestone, deal, show one status block and end.
  hint: Count the calls to print_game_status. Is one inside a loop?

early-result:
  rule: outcome
  message: A result is announced before the game is over.
  seen: You had {total}, and a result was printed during your turn.
  wanted: Announce one result, at the very end.
  hint: Is the part that announces the result indented inside your turn's loop?
two-results:
  rule: outcome
  message: More than one result is announced.
  seen: Your program said {said}.
  wanted: It should say only `{wanted}`.
  hint: More than one of your tests is true in this game. What would stop the later ones being tried?
wrong-result:
  rule: outcome
  message: The wrong result is announced.
  seen: You had {player} and the dealer had {dealer}, and your program said `{printed}`.
  wanted: It should say `{wanted}`.
  hint: Go through your tests for the result in order, with {player} and {dealer}. Which is the first true one?
  explains: [lost-on-21]
lost-on-21:
  rule: outcome
  message: You lose with 21.
  seen: You had 21 and the dealer had {dealer}, and your program said `{printed}`.
  wanted: It should say `{wanted}`.
  hint: Look at your test for a bust. Is it true at 21?
no-result:
  rule: outcome
  message: Some games end with no result.
  seen: You had {player} and the dealer had {dealer}, and no result was printed.
  wanted: It should say `{wanted}`.
  hint: Go through your tests for the result with {player} and {dealer}. Is any of them true?
misspelt:
  rule: final-line
  message: The result `{wanted}` is not spelt exactly.
  seen: Your program said `{printed}`.
  wanted: It must be exactly `{wanted}`.
  hint: Compare the two character by character. Spaces, capitals and punctuation all count.
result-before-block:
  rule: final-line
  message: The result comes before the final status block.
  seen: Your program gave the result, and then showed the dealer's cards.
  wanted: Show the final block first, and then the result.
  hint: Look at the order of the steps after the dealer's loop.
after-result:
  rule: final-line
  message: Something is printed after the result.
  seen: After the result, your program printed `{printed}`.
  wanted: The result must be the very last line.
  hint: Anything else that you want to say has to come before the result.
waits-after-result:
  rule: final-line
  message: Your program waits for input after the result.
  seen: After the result, it asked for something more.
  wanted: The program ends when the result has been printed.
  hint: Look for an input() that can be reached after the result.

bet:
  rule: bet
  message: The bet shown is wrong.
  seen: The bet was shown as {shown}.
  wanted: It should be {right}. A double or a split doubles what is on the table.
  hint: Is the bet changed before the block is printed?
chips:
  rule: bet
  message: The chips do not add up.
  seen: You had {had} chips, and after this round your program said {shown}.
  wanted: This round is worth {change:+}, which makes {right}.
  hint: Work out what each hand wins or loses, and compare that with what your program adds.
no-chips:
  rule: bet
  message: The chips are not shown after the result.
  seen: No line after the result gives the chips.
  wanted: It should say exactly `{wanted}`.
  hint: Does every way of ending a round reach the line that prints the chips?
no-again:
  rule: rounds
  message: Your program ends without offering another round.
  seen: After the result, it did not ask whether to play again.
  wanted: Ask after every round.
  hint: Does this way of ending a round leave the whole program?
again-ignored:
  rule: rounds
  message: Typing `yes` does not start another round.
  seen: After `yes`, your program ended.
  wanted: "`yes` starts a new round."
  hint: Look at how the answer is tested.
quit-ignored:
  rule: rounds
  message: Typing `no` does not end the program.
  seen: After `no`, your program carried on.
  wanted: "`no` ends the program."
  hint: Look at how the answer is tested.
no-reshuffle:
  rule: rounds
  message: The deck is not shuffled again for the next round.
  seen: In {times} of {games} runs, the second round began with hands that had been dealt before.
  wanted: Each round starts from all 52 cards, newly shuffled.
  hint: Is the shuffle inside the loop that repeats the rounds?
cards-never-return:
  rule: rounds
  message: The last round's cards are not shuffled back into the deck.
  seen: In {rounds} rounds, no deal held a card from the round before.
  wanted: Each round starts from all 52 cards, newly shuffled.
  hint: Where do the used cards go, and is the deck shuffled after that?

strict-prompt:
  rule: player-turn
  message: Your prompt is not the one in the handout.
  seen: Your program asked `{printed}`.
  wanted: Your class requires exactly `{wanted}`.
  hint: Compare the two character by character.
strict-final:
  rule: status
  message: The line `{wanted}` is missing.
  seen: It is not the line just before the last status block.
  wanted: Your class requires it there in every game, on a bust too.
  hint: Follow this game to its last status block. What is printed just before it?
strict-extra:
  rule: status
  message: Your program prints lines that are not in the handout.
  seen: It printed `{printed}`.
  wanted: Your class requires the handout's lines and no others, not even blank ones.
  hint: Look for the print that makes this line.
expected-text:
  rule: status
  message: A line that your class requires is missing.
  seen: In "{scenario}", it was not printed {after}.
  wanted: Your program should print `{wanted}`.
  hint: Compare what you print at that point with the wanted line, character by character.

file-name:
  rule: file-name
  message: Your file does not have the right name.
  seen: It is called `{name}`.
  wanted: It must be blackjack_ and then your name, such as `blackjack_ada_lovelace.py`.
  hint: Use Save As, and check the spelling, the small letters and the ending.
name-comment:
  rule: name-comment
  message: The first line of your file is not a comment with your name.
  seen: The first line is `{printed}`.
  wanted: It should be like `# Ada Lovelace`.
  hint: The comment goes above everything else, even the imports.
no-todo:
  rule: no-todo
  message: A TODO comment is still in your file.
  seen: "TODO is on line {lines}."
  wanted: No TODO comment may be left when you hand in.
  hint: If the job is done, delete the comment.
