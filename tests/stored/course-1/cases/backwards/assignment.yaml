format: 2
name: backwards
language: python
input: piped
groups: [{name: all, points: 100}]
slips: {fee: 2, max_fees: 6}
