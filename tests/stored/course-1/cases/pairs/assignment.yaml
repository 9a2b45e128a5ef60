format: 3
name: pairs
language: python
input: piped
groups: [{name: all, points: 100}]
late: {due: 2026-02-25 23:59, percent_per_day: 10}
