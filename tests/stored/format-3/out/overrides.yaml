format: 3
wording:
  - {printed: This input has no letters at all, expected: That input has no letters at all, ruling: slip}
