# Jonah Petrakis
import random

secret = random.randint(1, 100)
guess = int(input("Your guess: "))
while guess != secret
    if guess < secret:
        print("too low")
    else:
        print("too high")
    guess = int(input("Your guess: "))
print("You got it!")
