name: A guess that is just too low
steps:
  - secret: any
  - type: <secret - 1>
    says: too low
    never: too high
---
name: A guess that is just too high
steps:
  - secret: any
  - type: <secret + 1>
    says: too high
    never: too low
---
name: The right guess at once
hint: The very first guess can be the right one. Is it checked like all the others?
steps:
  - secret: any
    never: [too low, too high]
  - type: <secret>
    never: [too low, too high]
    then: ends
---
name: Too low, then right
steps:
  - secret: any
  - type: <secret - 2>
    says: too low
    never: too high
  - type: <secret>
    never: [too low, too high]
    then: ends
---
name: Too high, then right
steps:
  - secret: any
  - type: <secret + 2>
    says: too high
    never: too low
  - type: <secret>
    never: [too low, too high]
    then: ends
---
name: The lowest and the highest guess
hint: Both ends of the range are fair guesses, and a guess may have one, two or three digits.
steps:
  - secret: [<low + 1>, <high - 1>]
  - type: <low>
    says: too low
    never: too high
  - type: <high>
    says: too high
    never: too low
  - type: <secret>
    then: ends
---
name: A long game
hint: There is no limit on guesses, and each one is judged afresh.
steps:
  - secret: 42
  - type: [2, 5, 9, 12, 15, 18, 21, 24]
    says: too low
    never: too high
  - type: [98, 95, 90, 85, 80, 75, 70, 65, 60, 55, 50, 45, 43]
    says: too high
    never: too low
  - type: [30, 35, 38, 41]
    says: too low
    never: too high
  - type: 42
    never: [too low, too high]
    then: ends
---
name: The secret stays secret
steps:
  - secret: any
    never: <secret>
  - type: [<secret - 7>, <secret + 7>]
    never: <secret>
    then: asks again
