format: 3
name: half
language: python
late: {due: 2026-02-18 23:59, percent_per_day: 10}
reference: {solution: solution.py}
groups:
  - {name: calls, points: 50, limits: {stack_mb: 16}}
  - {name: units, points: 30, unit_tests: [checks.py]}
  - name: form
    points: 10
    rules: [{id: no-loop, title: half has no loop, forbid: loop, in_function: half}]
  - {name: tidy, points: 10, command: "! grep -n TODO *.py"}
