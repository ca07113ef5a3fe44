# Lysander Obuya
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand: {}".format(player_hand))
    print("Your count: {}".format(player_count))
    print("Dealer's hand: {}".format(dealer_hand))
    print("Dealer's count: {}".format(dealer_count))
    print("Number of cards in deck: {}".format(len(deck)))
    print("------------------------------------")

# el crupier reparte todo
print("-" * 36)
print("Your hand is made of cards like [[5, 'diamonds'], [10, 'clubs']]")
print("Your count must stay at 21 or less, or you have lost!")
print("Dealer's rule: draw below 17. If the dealer busts, you have won.")
print("TODO list for today: 1. beat the dealer")
print("-" * 36)
deck = []
for suit in ['clubs', 'diamonds', 'hearts', 'spades']:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])

random.shuffle(deck)
p = [deck.pop(), deck.pop()]
d = [deck.pop(), deck.pop()]
pc = p[0][0] + p[1][0]
dc = d[0][0] + d[1][0]
print_game_status(p, pc, d, dc, deck)
while pc < 21:
    print("Will you hit? Will you stand? Cards that are safe:", len([c for c in deck if pc + c[0] <= 21]))
    a = input("Ready to play again with another card (hit) or not (stand)? ")
    if a == "stand":
        break
    if a == "hit":
        p.append(deck.pop())
        pc += p[-1][0]
        print("You drew", p[-1])
        print_game_status(p, pc, d, dc, deck)
    else:
        print("Error! You lost me there.")
if pc <= 21:
    while dc < 17:
        d.append(deck.pop())
        dc += d[-1][0]
        print("Dealer's new card:", d[-1], "Dealer's total:", dc)
    print_game_status(p, pc, d, dc, deck)
print("So who won? Is it a tie?")
if pc > 21:
    print("You lost!")
elif dc > 21:
    print("Dealer busts, you won!")
elif pc == dc:
    print("It's a tie!")
elif pc > dc:
    print("You won!")
else:
    print("You lost!")
