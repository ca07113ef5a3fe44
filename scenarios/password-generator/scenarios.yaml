name: Every password is long enough
points: 26
hint: What is the shortest password that your function can make?
chance:
  password: {length: 8 or more}
steps:
  - call: generate_password()
    returns: <password>
---
name: Every password has three kinds of character
points: 42
hint: Picking at random can miss a kind now and then. What makes sure that each one is there?
chance:
  password: {kinds: [0-9, A-Z, a-z, "!@#$%^&*()-_=+,."], at_least: 3}
steps:
  - call: generate_password()
    returns: <password>
