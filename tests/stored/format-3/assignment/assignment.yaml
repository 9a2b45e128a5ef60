format: 3
name: backwards
language: python
input: piped
groups: [{name: all, points: 100}]
slips: {fee: 2, max_fees: 6}
rubric: [{name: style, points: 10, start: 5, items: [{id: names, points: 2, say: Clear names}]}]
