# Esme Valdivia
age = int(input("Age: "))
if age < 12:
    print("Your ticket costs $5")
elif age >= 65:
    print("Your ticket costs $6")
else:
    print("Your ticket costs $9")
