format: 3
handed_in:
  - {student: bo, assignment: half, at: 2026-02-20 09:30, reason: By e-mail}
