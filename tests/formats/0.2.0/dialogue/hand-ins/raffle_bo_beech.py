# Bo Beech
import random

def price(age):
    return 4 if age <= 18 else 9

print("Welcome to the raffle")
name = input("Name: ")
print("Hello", name)
print(f"Price: {price(int(input('Age: ')))}")
lucky = random.randint(1, 20)
while (guess := int(input("Ticket: "))) != lucky:
    print("too low" if guess < lucky else "too high")
print("You win")
