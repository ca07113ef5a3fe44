# Cleo Quillon
WORDS = ["noun", "noun", "noun", "verb", "adjective", "adverb", "colour", "plural noun", "job", "city", "noun", "noun"]
def ask(kind):
    answer = ""
    while not answer.isalpha():
        print("Enter a " + kind)
        answer = input()
    return answer
def mad_lib():
    w = [ask(k) for k in WORDS]
    return "A {} and a {} met a {}. They {} a {} hill {}. It was {} with {}. A {} from {} sold them a {} and a {}.".format(*w)
def main():
    story = mad_lib()
    print()
    print(story)
if __name__ == "__main__":
    main()
