format: 3
group: all
cases:
  - {id: usage, title: It names itself, called: tool.py, expected: "Usage: tool.py"}
