format: 3
extensions:
  - {student: cy, days: 1, reason: Agreed}
