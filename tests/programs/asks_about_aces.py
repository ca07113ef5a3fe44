# An invented solution, in which the player says what an ace counts.
import random


def worth(card):
    return 10 if card[0] in "JQK" else int(card[:-1])


def house_total(hand):
    low = sum(1 if c[0] == "A" else worth(c) for c in hand)
    return low + 10 if low < 12 and any(c[0] == "A" for c in hand) else low


def value(card):
    if card[0] != "A":
        return worth(card)
    while True:
        answer = input(f"You have the {card} and the {me[0]}. Is the ace 1 or 11? ")
        if answer in ("1", "11"):
            return int(answer)


deck = [r + s for r in "A 2 3 4 5 6 7 8 9 10 J Q K".split() for s in "HDSC"]
random.shuffle(deck)
me = [deck.pop(), deck.pop()]
house = [deck.pop(), deck.pop()]
print("The dealer shows", house[0])
print("You hold", " ".join(me))
total = value(me[0]) + value(me[1])
print("That makes", total)
while total < 21 and input(f"You have {total}. 1 to hit, 2 to stand: ") == "1":
    me.append(deck.pop())
    print("You hold", " ".join(me))
    total += value(me[-1])
    print("That makes", total)
if total > 21:
    print("Too many. You lose.")
else:
    while house_total(house) < 17:
        house.append(deck.pop())
    print("The dealer has", " ".join(house), "for", house_total(house))
    if house_total(house) > 21 or total > house_total(house):
        print("You win.")
    elif total == house_total(house):
        print("A draw.")
    else:
        print("You lose.")
