format: 1
group: all
cases:
  - id: marks
    title: Every mark
    file: in.txt
    text: |
      one
    files: {other.txt: two}
    seed: 1
    stdin: |
      Ada
    expected: |
      [prompt]
      > Ada
      [any text]
      [any order]
      \[in.txt]
      [and]
      [optional]
      [like a number] \d+
      [end]
      [end]
      [either]
      Hello,
      [or]
      Good day,
      [end]
      [same line or next]
      Ada
    ends: either
    hints: {"Hi, Ada": Not so familiar.}
  - {id: unfair, title: Dropped, seed: 1, expected: "Nobody prints this"}
