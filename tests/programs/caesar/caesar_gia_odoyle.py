# Gia Odoyle
import string
ABC = string.ascii_uppercase
def encrypt(text, key):
    return text.translate(str.maketrans(ABC, ABC[key:] + ABC[:key]))
def decrypt(text, key):
    return encrypt(text, 26 - key)
def main():
    mode = input("Do you wish to encrypt or decrypt a message?\n").lower()
    text = input("Enter your message:\n")
    key = int(input("Enter the key number (1-26)\n"))
    answer = encrypt(text, key) if mode.startswith("e") else decrypt(text, key)
    print("Your translated text is:\n" + answer)
main()
