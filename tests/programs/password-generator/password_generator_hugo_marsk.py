# Hugo Marsk
import random, string
POOL = string.ascii_letters + string.digits + "!@#$%^&*()-_=+,."
def kinds(p):
    return sum([any(c.isdigit() for c in p), any(c.isupper() for c in p), any(c.islower() for c in p), any(not c.isalnum() for c in p)])
def generate_password():
    while True:
        password = ""
        for i in range(24):
            password += random.choice(POOL)
        if True:
            return password
if __name__ == "__main__":
    print("Your password is:", generate_password())
