format: 3
group: all
cases:
  - {id: small, title: A small number, stdin: "3", expected: "6"}
