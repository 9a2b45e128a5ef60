format: 1
adjustments:
  - {student: ann, assignment: echo, points: 0.5, reason: Tidy}
  - {student: 402, score: 6, reason: Marked by hand}
excusals:
  - {student: bo, reason: Ill}
extensions:
  - {student: ann, until: 2026-02-14 12:00, reason: Travel}
  - {student: ann, days: 1, reason: More travel}
dropped:
  - {case: unfair, reason: Unfair}
