format: 1
group: all
cases:
  - {id: secret, title: Hidden, seed: 2, expected: "Name?", ends: waiting}
