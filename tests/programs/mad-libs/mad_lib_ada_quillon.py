# Ada Quillon
def mad_lib():
    animal = input("Give me an animal: ")
    place = input("A place: ")
    verb = input("A verb: ")
    food = input("A food: ")
    friend = input("A friend's name: ")
    story = "The " + animal + " went to " + place + " to " + verb + ". There it ate " + food + " with " + friend + "."
    return story


if __name__ == "__main__":
    print(mad_lib())
