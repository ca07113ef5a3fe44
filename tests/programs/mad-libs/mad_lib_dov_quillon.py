# Dov Quillon
import random
def mad_lib():
    hero = input("hero> ")
    count = input("a number from 2 to 9> ")
    while not count.isdigit() or not 2 <= int(count) <= 9:
        count = input("That is not from 2 to 9> ")
    pet = input("pet> ")
    tool = input("tool> ")
    mood = input("mood> ")
    opening = random.choice(["Long ago", "Last week", "In the year 3000"])
    return "%s, %s had %s %ses, a %s and a very %s face. Poor %s!" % (opening, hero.capitalize(), count, pet, tool, mood, hero)
if __name__ == "__main__":
    print("Here we go!")
    print(mad_lib())
    input("Press Enter to close")
