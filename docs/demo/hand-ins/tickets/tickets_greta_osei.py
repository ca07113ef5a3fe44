# Greta Osei
cost = 9
age = int(input("Your age? "))
if age <= 11:
    cost = 5
if age > 64:
    cost = 6
print(f"Your ticket costs ${cost}")
