format: 3
name: usage
language: python
python: "3.13"
packages: [six]
groups: [{name: all, points: 100}]
