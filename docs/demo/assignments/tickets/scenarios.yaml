name: A child
steps:
  - {type: 11, line: Your ticket costs $5}
---
name: Just twelve
steps:
  - {type: 12, line: Your ticket costs $9}
---
name: An adult
steps:
  - {type: 30, line: Your ticket costs $9}
---
name: Just sixty-five
steps:
  - {type: 65, line: Your ticket costs $6}
