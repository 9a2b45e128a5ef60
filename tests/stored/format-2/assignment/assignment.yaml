format: 2
name: halves
language: c
standard: c99
linker_flags: -lm
main: driver.c
input: piped
compare: {tolerance: 0.001, stderr: ignored}
slips: {fee: 2, max_fees: 4}
fixed_answer_share: 0
late: {due: 2026-10-31 23:59 America/New_York, percent_per_day: 10}
groups:
  - {name: even, points: 40, needs: {groups: [odd], share: 0.5}}
  - {name: odd, points: 50}
rubric:
  - name: style
    points: 10
    items: [{id: names, points: -1, say: Unclear names}]
