# The students are invented.
assignment: course
late: {due: 2026-03-09 15:30, per_day: 2, most: 10}
hand_marked: {Style: 10}
everyone: {dealer-turn: We will go over this on Friday.}
students:
  Ann Ash:
    override: {points: 95, reason: Agreed in person}
  Bo Beech:
    adjust:
      - {points: +3, reason: Explained it in class}
    comments:
      - {text: Compare this with the handout., line: 58}
    marks: {Style: 7.5}
    handed_in: 2026-03-11 09:00
