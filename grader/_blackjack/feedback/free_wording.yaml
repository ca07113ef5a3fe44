# Where the wording is the student's own, these parts of a message take the place of those in messages.yaml.
# They speak of no status block and no result string, as the handout then has none.

no-block:
  message: A game can go by without any cards being shown.
  seen: No hand of cards was found in what it printed.
  wanted: Show the cards after the deal, after every hit and after the dealer's turn.
  hint: Does this game reach a line that prints the cards? A function does nothing until it is called.
opening-size:
  seen: You started with {started}.
  hint: Count how many cards each hand gets before they are first shown.
hole-shown:
  seen: Both of the dealer's cards were shown before your turn was over.
hole-never-turned:
  seen: The game ended, and only one of the dealer's cards had been shown.
  hint: Follow this game to its result. Does that path print the dealer's hand?
no-opening-block:
  seen: Your program asked for a move before it had shown your cards.
  wanted: Show the cards straight after the deal.
no-block-after-card:
  seen: After `{move}`, neither your new card nor your new count was shown.
  wanted: Show each card that you get, even when it takes you to 21 or over.
  hint: Follow one hit through your loop. Does every path print the cards, and after the new one is added?
no-final-block:
  message: The dealer's last hand is not always shown.
  seen: After your turn, the dealer's cards were not shown.
  wanted: Show all the dealer's cards when the dealer's turn is over, even if the dealer drew nothing.
  hint: Follow this game from `{stand}` to the result. Does that path print the dealer's hand?
no-final-block-on-21:
  message: The dealer's last hand is not shown when you have 21.
  seen: After your 21, the dealer's cards were not shown.
  wanted: Show all the dealer's cards when the dealer's turn is over, even if the dealer drew nothing.
final-block-early:
  message: The dealer is said to bust, with cards that are not over 21.
  seen: The dealer's cards were last shown at {dealer}, and then the dealer is said to bust.
  wanted: Show the dealer's cards once the dealer has finished drawing.
  hint: Is the dealer's hand printed before the dealer's loop, or after it?
no-ending:
  message: A game can end without the dealer's cards and without a result.
  seen: After {turn}, your program showed neither the dealer's cards nor who had won.
natural-result:
  wanted: It should say {verdict}. Blackjack is {blackjack}.
two-results:
  wanted: It should say only {verdict}.
wrong-result:
  wanted: It should say {verdict}.
lost-on-21:
  wanted: It should say {verdict}.
no-result:
  seen: You had {player} and the dealer had {dealer}, and no line told this result from the others.
  wanted: It should say {verdict}, in any words.
