# Bruno Castellan
def price(years):
    if years >= 65:
        return 6
    return 5 if years < 12 else 9


print("Your ticket costs $" + str(price(int(input("How old are you? ")))))
