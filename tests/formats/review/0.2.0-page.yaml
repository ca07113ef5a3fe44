format: 1
assignment: "classic"
hand_marked:
  Style: 10
late:
  due: "2026-03-09"
  most: 10
attempts: "best"
everyone:
  dealer-turn: "We will go over this on Friday."
students:
  Bo Beech:
    comments:
      - text: "Très bien: \"see\" # this\nand this"
        line: 42
        code: "while dealer_count <= 17:"
      - text: "Très bien: \"see\" # this\nand this"
        line: 42
        code: "while dealer_count <= 17:"
    version: "v5b017203"
    adjust:
      - points: -2.5
        reason: "No name"
    marks:
      Style: 7
    extension: "2026-03-11"
    waive_late: true
  Ann Ash:
    override:
      points: 95
      reason: "Agreed in person"
    version: "vff92db3c"
