format: 3
group: all
cases:
  - {id: small, title: A small number, stdin: "3", expected: "6"}
  - {id: large, title: A large number, stdin: "12", expected: "24"}
  - {id: zero, title: Zero, stdin: "0", expected: "0"}
