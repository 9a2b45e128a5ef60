format: 3
group: games
cases:
  - {id: low, title: A low number, stdin: "3"}
