# Ada Odoyle
import random
import string

SYMBOLS = "!@#$%^&*()-_=+,."

def generate_password():
    random.seed(7)
    chars = [random.choice(string.digits), random.choice(string.ascii_uppercase), random.choice(SYMBOLS)]
    for i in range(random.randint(5, 9)):
        chars.append(random.choice(string.ascii_lowercase))
    random.shuffle(chars)
    return "".join(chars)

if __name__ == "__main__":
    print(generate_password())
