format: 2
group: odd
cases:
  - {id: three, title: Three, stdin: "3\n", expected: "Half is 1.5\n", traits: {the number is odd: []}}
  - {id: unfair, title: Unfair, stdin: "5\n", expected: "Half is 2\n"}
