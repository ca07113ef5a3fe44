# Bruno Castellan
from random import randrange

number = randrange(1, 101)
tries = 0
while True:
    tries += 1
    answer = int(input("Guess my number: "))
    if answer == number:
        print("Right, in " + str(tries) + " tries.")
        break
    print("That is too low." if answer < number else "That is too high.")
