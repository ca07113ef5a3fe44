name: Prices
inputs:
  age: 10 to 25
  user: {from: a-z, length: 3 to 6}
  size: [small, large]
runs: 12
hint: Who is a child?
steps:
  - line: Welcome to the raffle
    asks: Name
  - type: <user>
    exactly: [Hello <user>]
  - type: <age>
    line: <solution>
    then: asks again
  - call: price(<age>)
    returns: <solution>
---
name: Too low, then right
examples:
  - {who: Ann, age: 30}
points: 5
steps:
  - type: <who>
  - type: <age>
  - secret: any
  - type: <secret - 1>
    says: too low
    never: too high
  - type: <secret>
    last_line: You win
    then: ends
---
name: Just grown up
hidden: true
steps:
  - call: price(18)
    returns: 9
