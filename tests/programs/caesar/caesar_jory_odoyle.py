# Jory Odoyle
def encrypt(text, key):
    result = ""
    for letter in text:
        if "A" <= letter <= "Z":
            number = ord(letter) + key
            if number >= 90:
                number -= 26
            result += chr(number)
        else:
            result += letter
    return result

def decrypt(text, key):
    result = ""
    for letter in text:
        if "A" <= letter <= "Z":
            number = ord(letter) - key
            if number < 65:
                number += 26
            result += chr(number)
        else:
            result += letter
    return result

def main():
    print("Do you wish to encrypt or decrypt a message?")
    mode = input()
    print("Enter your message:")
    message = input()
    print("Enter the key number (1-26)")
    key = int(input())
    print("Your translated text is:")
    if mode == "encrypt":
        print(encrypt(message, key))
    else:
        print(decrypt(message, key))

if __name__ == "__main__":
    main()
