format: 1
title: Python 1
gradebook: class.csv
late: {per_day: 2, most: 10, flat: 5, zone: Europe/London, file_dates: true}
attempts: best
hand_marked: {Style: 10}
assignments:
  first:
    use: assignments/double
    hand_ins: work/first
    due: 2020-09-15 15:30
    weight: 2
    open: 2020-09-01
    column: Double
  second:
    use: guess-my-number
    open: false
    gradebook: class.csv
    late: {per_day: 1}
    attempts: latest
    hand_marked: {}
    excused: [Ada Reyes]
