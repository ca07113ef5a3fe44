# What a student is told for each kind of fault, in the order in which they are best fixed.
#
#   message   the pattern; patterns.py sharpens it where the failing games have something in common
#   seen      what happened in the game shown, and `wanted` what should have
#   hint      a place to look, never the code. It takes nothing for granted; hints.py has those that do
#   harm      `slip` is a matter of format alone; `spoils` keeps a game from being played to its right result
#
# {names} are the fault's facts. Failed runs come before all these, and handing in after: see grader/_common.

wrong-deck:
  rule: deck
  message: Your deck is not the right {deck_size} cards.
  seen: It holds {size} cards before the deal.
  wanted: "{deck_rule}"
  hint: Print your deck just before the deal, and go through one suit card by card.
shuffle-loses-cards:
  rule: deck
  message: Your deck is right until you shuffle it, and then some cards are gone.
  seen: After one shuffle, your deck {difference}.
  wanted: Shuffling changes the order of the cards and nothing else.
  hint: Can your shuffle take the same card twice, or copy one card over another?
deck-size:
  rule: deck
  message: Your deck and the two hands hold {total} cards between them, not {deck_size}.
  seen: After the deal, {left} cards were left.
  wanted: "{deck_rule}"
  hint: Print the length of your deck once it is built, and again just before you deal.
foreign-card:
  rule: deck
  message: Your game deals cards that are not in a real deck.
  seen: It dealt the {card}.
  wanted: "{deck_rule}"
  hint: Look at the values and suit names that you build the cards from.
never-picked:
  rule: deck
  message: Some cards never come up.
  seen: In {games} runs, your game never dealt {missing}.
  wanted: "{deck_rule}"
  hint: Print the cards that you pick from. Are all thirteen there, and can your pick reach both ends?
tens-out-of-share:
  rule: deck
  message: Cards that count 10 do not come up as often as they should.
  seen: "{tens} of the {cards} cards that were dealt counted 10. About 4 in every 13 should."
  wanted: "{deck_rule}"
  hint: Count the cards that you pick from. How many are there, and how many of them count 10?

same-game:
  rule: shuffle
  message: Every game starts with the same cards.
  seen: The same hands were dealt in all {games} runs.
  wanted: The cards must come in a different order each time the program runs.
  hint: What should put the cards in a new order? Does it come before the deal, and change the list that you deal from?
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
  hint: Print your deck just before the deal, in a few runs. What stays the same?
same-hands:
  rule: deal
  message: The dealer is dealt the same two cards as you.
  seen: That happened in {times} of {games} deals.
  wanted: Each of the four cards is picked by itself.
  hint: Look at where the two hands are filled. How many times is a new card picked?
one-suit:
  rule: shuffle
  message: Your deck is only partly shuffled, so a hand's first cards are of one suit.
  seen: That happened in {times} of {games} runs.
  wanted: Any card can come up at any time.
  hint: Print your deck just before the deal. Are the suits mixed with one another?
one-rank:
  rule: shuffle
  message: Your deck is only partly shuffled, so a hand's first cards have one value.
  seen: That happened in {times} of {games} runs.
  wanted: Any card can come up at any time.
  hint: Print your deck just before the deal. Are the values mixed with one another?
stuck-card:
  rule: shuffle
  message: Your deck is only partly shuffled, so the same card keeps coming up.
  seen: The {card} came up as {place} in {times} of {games} runs.
  wanted: Any card can come up at any time.
  hint: Where does that card lie in a new deck? Can your shuffle or your random pick reach that place?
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

no-block:
  rule: status
  harm: spoils
  message: A game can go by without any status block.
  seen: There is no status block in what it printed.
  wanted: Show the status block after the deal, after every hit and after the dealer's turn.
  hint: "Follow this game from the deal. Does it reach {printer}?"
own-display:
  rule: status
  message: Your program shows the cards in its own way, and the status block is missing.
  seen: It showed the hands, but not as the handout's block.
  wanted: Print the handout's status block after the deal, after every hit and after the dealer's turn.
  hint: Copy print_game_status from the starter file, and call it where you show the hands now.
format:
  rule: status
  harm: slip
  message: A line of your status block is not quite as in the handout.
  seen: Your program printed `{printed}`.
  wanted: It must be exactly `{wanted}`.
  hint: Compare the two character by character. Spaces, capitals and brackets all count.
format-missing:
  rule: status
  harm: slip
  message: A line is missing from your status block.
  seen: The block has no line like `{wanted}` in its place.
  wanted: Every line of the block must be there, in the handout's order.
  hint: "Compare {printer} with the handout's block, line by line."
same-hand-twice:
  rule: status
  message: A status block shows the same cards as your hand and as the dealer's.
  seen: Both hands are the same, though the two counts are not.
  wanted: Your hand and count come first, then the dealer's.
  hint: "Follow the two hands into {printer}. Which one is printed beside each label?"
hands-swapped:
  rule: status
  message: A status block has your hand and the dealer's the wrong way round.
  seen: Your cards are shown as the dealer's, and the dealer's as yours.
  wanted: Your hand and count come first, then the dealer's.
  hint: "Follow the two hands into {printer}. Which one is printed beside each label?"

opening-size:
  rule: deal
  message: The deal does not give two cards each.
  seen: You started with {player} and the dealer with {dealer}.
  wanted: You and the dealer each start with two cards.
  hint: Count how many cards each hand gets before the first status block.
leftover-hand:
  rule: deal
  harm: spoils
  message: A round starts with a second hand on the table.
  seen: The first block of the round shows a second hand.
  wanted: There is a second hand only after a split.
  hint: Where is the second hand emptied?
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
  harm: spoils
  message: A card disappears from a hand.
  seen: The {card} was in a hand, and then it was not.
  wanted: A hand keeps its cards until the game is over.
  hint: When a card is drawn, is it added to the hand, or does it take the place of something?

count-not-number:
  rule: count
  harm: spoils
  message: A count is not a number.
  seen: With {hand}, {whose} count was shown as `{shown}`.
  wanted: Those cards count {right}.
  hint: Where does that count come from? If it is a function, what does the function give back?
count:
  rule: count
  harm: spoils
  message: A count does not match its hand.
  seen: With {hand}, {whose} count was shown as {shown}.
  wanted: Those cards count {right}.
  hint: Follow that count from the deal to this block. Is each card added once, with its own value?
aces-as-11:
  rule: count
  message: Your program can count an ace as 11.
  seen: With {hand}, {whose} count was shown as {shown}.
  wanted: In this assignment an ace is always 1, so those cards count {right}.
  hint: Aces as 1 or 11 is a good extra. Keep it in a copy of your file, and hand in the plain game.
ace-count:
  rule: aces
  harm: spoils
  message: An ace is counted wrongly.
  seen: With {hand}, {whose} count was shown as {shown}.
  wanted: Those cards count {right}. An ace is 11, or 1 where 11 would bust.
  hint: Work this hand out on paper. Can your program change its mind about an ace, and about each one?
ace-stays-high:
  rule: aces
  harm: spoils
  message: An ace stays 11 when that busts the hand.
  seen: With {hand}, {whose} hand lost as if it were over 21.
  wanted: Those cards count {right}. An ace is 11, or 1 where 11 would bust.
  hint: Work this hand out on paper. Can your program change its mind about an ace, and about each one?
ace-choice-ignored:
  rule: aces
  harm: spoils
  message: An ace does not count what you chose.
  seen: With {hand}, and the ace as you typed it, your count is {right}. Your program showed {shown}.
  wanted: An ace counts 1 or 11, whichever the player answers.
  hint: Follow the answer from its input() to the count. Is it text or a number when you test it?
ace-not-asked:
  rule: aces
  message: You are not asked what your ace should count.
  seen: You stood with {hand}, and no question had offered 1 or 11.
  wanted: When you get an ace, ask whether it counts 1 or 11. Put both numbers in the question.
  hint: Where does your program look for an ace? Does it look after the deal, and after each hit?
hole-shown:
  rule: hole-card
  message: The dealer's {hole_card} is {given_away} during your turn.
  seen: The block does not show {hidden}.
  wanted: It stays face down until your turn is over.
  hint: Look at what you pass as the dealer's hand each time you show the table.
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
  hint: Which of the dealer's cards do you show beside {face_down}?
hole-never-turned:
  rule: hole-card
  message: The dealer's {hole_card} is never turned over.
  seen: It is still face down in the final block.
  wanted: After the dealer's turn, show all of the dealer's cards.
  hint: What tells your last status block that the player's turn is over?

no-prompt:
  rule: player-turn
  harm: spoils
  message: Your program does not ask for a move.
  seen: You had {total}, and were not asked for a move.
  wanted: Below 21, ask whether to hit or stand.
  hint: Follow this game from the deal. What should lead to the question, and why is it passed over?
own-keys:
  rule: player-turn
  harm: slip
  message: Your program wants other words for its moves than the handout's.
  seen: It takes `{own_hit}` for a card, and `{own_stand}` to stop.
  wanted: The player types `{hit}` or `{stand}`.
  hint: Look at what you compare the player's answer with.
extra-question:
  rule: player-turn
  message: Your program asks for something other than a move during the game.
  seen: It asked `{printed}`, and Enter alone did not get past it.
  wanted: Once the cards are dealt, the only question is whether to hit or stand.
  hint: An extra, such as a bet, is welcome before the deal. Move it there, or keep it in a copy of your file.
stand-draws:
  rule: player-turn
  harm: spoils
  message: Typing `{stand}` gives you a card.
  seen: After `{stand}`, your hand had another card.
  wanted: "`{stand}` ends your turn with the cards that you have."
  hint: Follow `{stand}` through your program. Which line gives you that card?
stand-asks:
  rule: player-turn
  harm: spoils
  message: Typing `{stand}` does not end your turn.
  seen: After `{stand}`, your program asked for another move.
  wanted: After `{stand}`, it is the dealer's turn.
  hint: Follow this game from `{stand}`. What takes it back to the question?
no-opening-block:
  rule: status
  message: The cards are not shown before the first move.
  seen: Your program asked for something before it had printed a status block.
  wanted: Show the status block straight after the deal.
  hint: Look at what comes between the deal and the first question.
block-during-deal:
  rule: status
  message: The status block is shown before the deal is finished.
  seen: A block was printed before you and the dealer had two cards each.
  wanted: Show the first block once all four cards are dealt.
  hint: "Which cards have been dealt when {printer} first runs?"
no-block-after-card:
  rule: status
  message: The new card is not shown straight after a hit.
  seen: After `{move}`, there was no status block with just your new card added.
  wanted: Show the status block each time you get a card, even when it takes you to 21 or over.
  hint: Follow this card from where it is drawn. Is the block printed next, before anything else happens?
hit-ignored:
  rule: player-turn
  harm: spoils
  message: Typing `{hit}` does not give you a card.
  seen: You had {total} and typed `{hit}`, and your hand stayed the same.
  wanted: "`{hit}` adds one card to your hand."
  hint: Follow `{hit}` through your program. Does it reach a line that adds a card to your hand?
hit-to-dealer:
  rule: player-turn
  harm: spoils
  message: Typing `{hit}` gives the dealer a card.
  seen: After `{hit}`, the dealer's hand had another card.
  wanted: "`{hit}` adds one card to your hand, and none to the dealer's."
  hint: Which hands change in the part of your program that handles `{hit}`?
unasked-card:
  rule: player-turn
  harm: spoils
  message: You get a card that you did not ask for.
  seen: The {card} joined your hand without a `{hit}` of its own.
  wanted: You get one card for each `{hit}`, and no others.
  hint: Is a new move read before each card is drawn?
hit-many:
  rule: player-turn
  harm: spoils
  message: One `{hit}` gives you more than one card.
  seen: After one `{hit}`, your hand had {cards} more cards.
  wanted: "`{hit}` adds exactly one card, and then you are asked again."
  hint: How many times does a card get drawn before the next input()?
early-bust:
  rule: player-bust
  harm: spoils
  message: You lose at once with a count that is not over 21.
  seen: You had {total}, and {what} before you had stood.
  wanted: Only a count over 21 is a bust.
  hint: Which test leads to that result? Why is it true at {total}, before you have stood?
turn-cut:
  rule: player-turn
  harm: spoils
  message: Your turn ends before you stand.
  seen: You had {total} after a hit, and were not asked again.
  wanted: Below 21, ask again after every hit.
  hint: Follow this game from the hit. What should take it back to the question?
dealer-early:
  rule: dealer-turn
  harm: spoils
  message: The dealer draws during your turn.
  seen: The dealer had taken a card before your turn was over.
  wanted: The dealer draws only after you stand.
  hint: Which line gives the dealer that card? What lets it run before you have stood?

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
  hint: Follow {typed} through your program. Which line gives you that card?
bad-input-ends:
  rule: bad-input
  message: Typing something that is not a move ends your turn.
  seen: After {typed}, your program did not ask again.
  wanted: Anything that is not a move must be ignored, and the question asked again.
  hint: Follow {typed} through your program. What should take it back to the question?
no-reply:
  rule: bad-input
  harm: slip
  message: Your program does not give the handout's reply to bad input.
  seen: After {typed}, it asked again without that reply.
  wanted: It should first say `{wanted}`.
  hint: Follow {typed} through your tests of the move. What is printed in the branch that it ends up in?
reply-misspelt:
  rule: bad-input
  harm: slip
  message: The reply to bad input is not spelt exactly.
  seen: Your program said `{printed}`.
  wanted: It must be exactly `{wanted}`.
  hint: Compare the two character by character. Spaces, capitals and punctuation all count.

no-final-block:
  rule: status
  message: There is no status block after the dealer's turn.
  seen: After your turn, no status block was printed.
  wanted: "{final_once} when the dealer's turn is over, even if the dealer drew nothing."
  hint: Follow this game from `{stand}` to the result. Does that path print the block?
final-block-early:
  rule: status
  message: The final status block does not show the dealer's new cards.
  seen: The block shows the dealer on {dealer}, and then the dealer is said to bust.
  wanted: Show the block once the dealer has finished drawing.
  hint: "When {printer} last runs, has the dealer finished drawing?"
bust-on-21:
  rule: player-bust
  harm: spoils
  message: Exactly 21 is treated as a bust.
  seen: You had 21, and lost without any sign that the dealer had played.
  wanted: Only a count over 21 is a bust. On 21, the dealer still plays.
  hint: Follow your program from a count of exactly 21. Which test sends it to that result?
asks-after-bust:
  rule: player-bust
  harm: spoils
  message: You are asked for a move after going bust.
  seen: You had {total}, and were asked for another move.
  wanted: Over 21, {bust_ends} ends at once.
  hint: What should stop the questions once you are over 21? Follow it with {total}.
dealer-after-bust:
  rule: player-bust
  message: The dealer draws after you have gone bust.
  seen: You had {total}, and the dealer still took cards.
  wanted: Over 21 you have lost, and the dealer draws nothing.
  hint: After your turn, what decides whether the dealer plays?
unseen-draw-after-bust:
  rule: player-bust
  message: The dealer draws after you have gone bust, without showing its cards.
  seen: You had {total}, and the dealer was last shown on {dealer}. Yet your program said `{printed}`.
  wanted: Over 21 you have lost, and the dealer draws nothing.
  hint: After your turn, what decides whether the dealer plays? Print its hand just before the result.
dealer-rests-after-bust:
  rule: player-bust
  message: The dealer does not play on after you have gone bust.
  seen: You had {total}, and the dealer's turn was not played out.
  wanted: In this game the dealer takes its turn even when you are over 21.
  hint: Follow this game from the hit that goes over 21. Does it reach the dealer's turn?
asks-on-21:
  rule: player-turn
  message: You are asked for a move after hitting to 21.
  seen: A hit took you to 21, and you were asked again.
  wanted: On 21 your turn is over, and the dealer plays.
  hint: What should stop the questions? Follow it with exactly 21.
winning-21-missed:
  rule: outcome
  harm: spoils
  message: Hitting to 21 does not win at once.
  seen: A hit took you to 21, and the round went on.
  wanted: A hit that makes exactly 21 wins straight away. You are not asked again, and the dealer draws nothing.
  hint: What does your program check after each hit? Is there a test for exactly 21?
no-bust-line:
  rule: player-bust
  harm: slip
  message: The handout's line for a bust is missing.
  seen: You had {total}, and that line was not printed.
  wanted: Over 21, say `{wanted}` as well as the result.
  hint: Follow this game from the hit that goes over 21. What is printed on that path?
bust-line-misspelt:
  rule: player-bust
  harm: slip
  message: The line for a bust is not spelt exactly.
  seen: Your program said `{printed}`.
  wanted: It must be exactly `{wanted}`.
  hint: Compare the two character by character. Spaces, capitals and punctuation all count.

dealer-natural-missed:
  rule: naturals
  harm: spoils
  message: 21 on the dealer's first two cards does not end the game at once.
  seen: The dealer was dealt 21, and you were asked for a move.
  wanted: If either side is dealt 21, the game ends straight away. Nobody draws.
  hint: What does your program check between the deal and the first move? Does it look at both hands?
natural-missed:
  rule: naturals
  harm: spoils
  message: 21 on your first two cards does not win at once.
  seen: You were dealt {hand}, and the round went on.
  wanted: An ace with a face or a 10 wins straight away. Nobody draws.
  hint: What does your program check between the deal and the first move? Try the two cards in both orders.
false-natural:
  rule: naturals
  harm: spoils
  message: A hand that is not 21 wins at once.
  seen: You were dealt {hand}, which is {total}, and won without a move.
  wanted: Only an ace with a face or a 10 wins straight away.
  hint: Follow these two cards from the deal. Which test sends them to that result?
natural-result:
  rule: naturals
  message: Blackjack is announced for the wrong hands.
  seen: With {hand}, your program said `{printed}`.
  wanted: It should say `{wanted}`. Blackjack is {blackjack}.
  hint: Which test chooses that result? What does it make of these cards?
natural-beaten:
  rule: naturals
  message: The wrong result is announced when a side is dealt 21.
  seen: "{who} dealt 21. You ended on {player} and the dealer on {dealer}, and your program said `{printed}`."
  wanted: "{natural_rule}"
  hint: Go through your tests for the result in order. How do they tell a 21 that was dealt from one that was drawn?
double-ignored:
  rule: double
  harm: spoils
  message: Typing `{double}` does not give you a card.
  seen: You had {total} and typed `{double}`, and your hand stayed the same.
  wanted: As a first move, `{double}` doubles the bet and gives you exactly one card.
  hint: Follow `{double}` through your program. Does it reach a line that adds a card to your hand?
double-many:
  rule: double
  harm: spoils
  message: Typing `{double}` gives you more than one card.
  seen: After `{double}`, your hand had {cards} more cards.
  wanted: "`{double}` gives you exactly one card."
  hint: How many draws lie on the path that `{double}` takes?
double-asks:
  rule: double
  harm: spoils
  message: You are asked for a move after doubling.
  seen: You doubled, got your card, and were asked again.
  wanted: After the one card, your turn is over.
  hint: What ends your turn after `{stand}`? Does `{double}` do that too?
double-allowed:
  rule: double
  message: You can double when it is not your first move.
  seen: With {hands}, `{double}` changed the game.
  wanted: Double only as your first move. At any other time it is bad input.
  hint: What does your program check before it accepts `{double}`?
double-not-refused:
  rule: double
  message: Typing `{double}` changes the game when doubling is not allowed.
  seen: With {hands}, `{double}` was not simply refused.
  wanted: Double only as your first move. At any other time, change nothing and ask again.
  hint: Follow `{double}` through your tests of the move, when it is not the first. Where does it end up?
split-ignored:
  rule: split
  harm: spoils
  message: A pair cannot be split.
  seen: With {hands}, `{split}` did not give you two hands.
  wanted: Two cards of the same rank, or any two faces, are a pair.
  hint: Follow `{split}` through your program with these two cards. Where does it end up?
split-allowed:
  rule: split
  message: You can split when you should not be able to.
  seen: With {hands}, `{split}` changed the game.
  wanted: Split only a pair, and only as your first move. A 10 and a face are not a pair.
  hint: What does your program check before it accepts `{split}`? Does it compare ranks or values?
split-not-refused:
  rule: split
  message: Typing `{split}` changes the game when splitting is not allowed.
  seen: With {hands}, `{split}` was not simply refused.
  wanted: Split only a pair, and only as your first move. At any other time, change nothing and ask again.
  hint: Follow `{split}` through your tests of the move, when it is not allowed. Where does it end up?
dealer-skipped:
  rule: split
  harm: spoils
  message: After a split, the dealer does not play when only one hand has bust.
  seen: One of your hands had not bust, and the dealer's turn was not played out.
  wanted: The dealer plays unless both hands have bust.
  hint: What decides whether the dealer plays? Try it with one hand over 21 and one under.
split-hands:
  rule: split
  harm: spoils
  message: The two hands are wrong after a split.
  seen: The block does not show two hands that each hold one card of the pair.
  wanted: Each card of the pair starts a hand, and each hand gets one new card straight away.
  hint: Print both hands just after the split.
split-wrong-hand:
  rule: split
  harm: spoils
  message: After a split, a hit goes to the wrong hand.
  seen: The new card joined the hand that was not being played.
  wanted: Play the first hand until it stands or busts, and then the second.
  hint: How does your program know which hand a hit is for?
split-cut-short:
  rule: split
  harm: spoils
  message: After a split, the second hand is not played.
  seen: The round ended before the second hand had stood or bust.
  wanted: Both hands get a turn, whatever happens to the first.
  hint: Where does your program go when the first hand is finished?

ends-on-21:
  rule: dealer-turn
  harm: spoils
  message: The dealer does not get a turn when you have 21.
  seen: You had 21, and the game ended while the dealer had {dealer}.
  wanted: On 21 the dealer still plays, and may tie.
  hint: Follow your program from a count of exactly 21. Does it reach the dealer's turn?
dealer-stops:
  rule: dealer-turn
  harm: spoils
  message: Your dealer stops below {stands_on}.
  seen: Your dealer stopped on {total}.
  wanted: "{dealer_rule}"
  hint: What decides whether your dealer takes a card? Follow it with {total}, in this game.
dealer-overdraws:
  rule: dealer-turn
  harm: spoils
  message: Your dealer keeps drawing at {stands_on} or more.
  seen: Your dealer had {total} and took another card.
  wanted: "{dealer_rule}"
  hint: What decides whether your dealer takes a card? Follow it with {total}, in this game.
chase-stops:
  rule: dealer-turn
  harm: spoils
  message: Your dealer stops too soon.
  seen: You had {player}, and your dealer stopped on {total}.
  wanted: "{dealer_rule}"
  hint: Look at the dealer's loop. What makes it stop at {total} against {player}?
chase-overdraws:
  rule: dealer-turn
  harm: spoils
  message: Your dealer keeps drawing when it should stop.
  seen: You had {player}, and your dealer took another card on {total}.
  wanted: "{dealer_rule}"
  hint: Look at the dealer's loop. Is its condition still true at {total} against {player}?
extra-blocks:
  rule: status
  message: The status block is shown more than once in the dealer's turn.
  seen: After your turn, {blocks} blocks were printed.
  wanted: Show the block exactly once, when the dealer has finished.
  hint: "Follow the dealer's turn in this game. How many times does {printer} run?"
two-final-blocks:
  rule: status
  message: The final status block is shown more than once.
  seen: After you stood, {blocks} blocks were printed.
  wanted: Show the block exactly once, when the dealer has finished.
  hint: "Follow this game from `{stand}` to the result. How many times does {printer} run?"
no-final-block-on-21:
  rule: status
  message: There is no final status block when you have 21.
  seen: After the block with your 21, there was none for the dealer's turn.
  wanted: Show the block once more when the dealer's turn is over, even if the dealer drew nothing.
  hint: Follow your program from a count of exactly 21 to the result.
second-block:
  rule: status
  message: The status block is shown more than once.
  seen: A second block followed the first.
  wanted: For this milestone, deal, show one status block and end.
  hint: "Follow your program from the deal. How many times does {printer} run?"

early-result:
  rule: outcome
  harm: spoils
  message: A result is announced before the game is over.
  seen: You had {total}, and a result was printed during your turn.
  wanted: Announce one result, at the very end.
  hint: Which line prints that result? What lets it run before your turn is over?
no-ending:
  rule: outcome
  harm: spoils
  message: A game can end with no last status block and no result.
  seen: After {turn}, your program printed no status block and none of the handout's results.
  wanted: After your turn the dealer plays, the table is shown once more, and the result is printed.
  hint: Follow this game from the end of your turn. Which of the lines that come next does it reach?
two-results:
  rule: outcome
  harm: spoils
  message: More than one result is announced.
  seen: Your program said {said}.
  wanted: It should say only `{wanted}`.
  hint: Follow this game from the first result. What would keep the next from being printed?
wrong-result:
  rule: outcome
  harm: spoils
  message: The wrong result is announced.
  seen: "{had}, and your program said `{printed}`."
  wanted: It should say `{wanted}`.
  hint: Go through your tests for the result in order, with {counts}. Which one leads to that line?
lost-on-21:
  rule: outcome
  harm: spoils
  message: You lose with 21.
  seen: You had 21 and the dealer had {dealer}, and your program said `{printed}`.
  wanted: It should say `{wanted}`.
  hint: Go through your tests for the result in order, with {counts}. Which one leads to that line?
no-result:
  rule: outcome
  harm: spoils
  message: Some games end with no result.
  seen: "{had}, and none of the handout's results was printed."
  wanted: It should say `{wanted}`.
  hint: Follow this game to its end, with {counts}. Does it reach a line that prints a result?
misspelt:
  rule: final-line
  harm: slip
  message: The result `{wanted}` is not spelt exactly.
  seen: Your program said `{printed}`.
  wanted: It must be exactly `{wanted}`.
  hint: Compare the two character by character. Spaces, capitals and punctuation all count.
result-before-block:
  rule: final-line
  message: The result comes before the final status block.
  seen: Your program gave the result, and then showed the dealer's cards.
  wanted: Show the final block first, and then the result.
  hint: Look at the order of the steps after the dealer's turn.
after-result:
  rule: final-line
  harm: slip
  message: Something is printed after the result.
  seen: After the result, your program printed `{printed}`.
  wanted: The result must be the very last line.
  hint: Anything else that you want to say has to come before the result.
waits-after-result:
  rule: final-line
  harm: slip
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
  hint: Follow this game from the result. What should ask the question?
again-ignored:
  rule: rounds
  message: Typing `{yes}` does not start another round.
  seen: After `{yes}`, your program ended.
  wanted: "`{yes}` starts a new round."
  hint: Look at how the answer is tested.
quit-ignored:
  rule: rounds
  message: Typing `{no}` does not end the program.
  seen: After `{no}`, your program carried on.
  wanted: "`{no}` ends the program."
  hint: Look at how the answer is tested.
no-reshuffle:
  rule: rounds
  message: The deck is not shuffled again for the next round.
  seen: In {times} of {games} runs, the second round began with hands that had been dealt before.
  wanted: Each round starts from all {deck_size} cards, newly shuffled.
  hint: Follow your program from `{yes}`. Is the deck shuffled before the next deal?
cards-never-return:
  rule: rounds
  message: The last round's cards are not shuffled back into the deck.
  seen: In {rounds} rounds, no deal held a card from the round before.
  wanted: Each round starts from all {deck_size} cards, newly shuffled.
  hint: Where do the used cards go, and is the deck shuffled after that?

strict-prompt:
  rule: player-turn
  harm: slip
  message: Your prompt is not the one in the handout.
  seen: Your program asked `{printed}`.
  wanted: Your class requires exactly `{wanted}`.
  hint: Compare the two character by character.
strict-final:
  rule: status
  harm: slip
  message: The line `{wanted}` is missing.
  seen: It is not the line just before the last status block.
  wanted: Your class requires it there in every game, on a bust too.
  hint: Follow this game to its last status block. What is printed just before it?
strict-extra:
  rule: status
  harm: slip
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
