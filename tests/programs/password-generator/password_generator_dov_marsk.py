# Dov Marsk
import secrets
def generate_password():
    out = ""
    for _ in range(3):
        out += chr(65 + secrets.randbelow(26)) + chr(97 + secrets.randbelow(26)) + str(secrets.randbelow(10))
    return out
if __name__ == "__main__":
    print(generate_password())
