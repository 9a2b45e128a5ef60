format: 3
group: all
cases:
  - {id: minus, title: A negative number, stdin: "-4", expected: "-8"}
