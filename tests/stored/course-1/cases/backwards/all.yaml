format: 2
group: all
cases:
  - {id: word, title: A word, stdin: planet, expected: "Backwards: tenalp"}
  - {id: digit, title: A digit, stdin: "1", expected: That input has no letters at all}
  - {id: digits, title: Digits, stdin: "12", expected: That input has no letters at all}
  - {id: sign, title: A sign, stdin: "+", expected: That input has no letters at all}
