# Dov Odoyle
from random import choice, randint
words = ["tiger", "maple", "river", "cloud", "piano", "ox"]
def generate_password():
    return choice(words).capitalize() + choice(words) + str(randint(0, 99))
if __name__ == "__main__":
    print(generate_password())
