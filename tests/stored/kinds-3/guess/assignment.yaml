format: 3
name: guess
language: python
interactor: play.py
replaceable: [helpers.py]
groups: [{name: games, points: 100}]
