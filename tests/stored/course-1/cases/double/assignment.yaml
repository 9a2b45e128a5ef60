format: 3
name: double
language: python
input: piped
groups: [{name: all, points: 100}]
late: {due: 2026-02-11 23:59, percent_per_day: 10}
show_hidden: true
rubric:
  - {name: style, points: 10, items: [{id: names, say: Unclear names, points: -2}]}
