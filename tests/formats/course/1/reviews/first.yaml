format: 1
students:
  Ada Reyes:
    marks: {Style: 8}
  Cleo Marsh:
    override: {points: 50, reason: Talked it through}
