# Files that cannot be read.
format: 2
group: unreadable
cases:
  - id: no-such-file
    title: A file that does not exist
    file: nothere.txt
    stdin: |
      nothere.txt
    expected: |
      [prompt]
      > nothere.txt
      [any text]
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file cannot be read: [1]

  - id: no-such-file-short
    title: A file with a one-letter name that does not exist
    file: x
    stdin: |
      x
    expected: |
      [prompt]
      > x
      [any text]
      Board is invalid:
      [same line or next]
      Board file could not be read.
      [any text]
    ends: either
    traits:
      the board is invalid: [1]
      the file cannot be read: [1]
