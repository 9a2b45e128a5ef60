# The file's extension and existence.
format: 2
group: file
cases:
  - id: wrong-extension
    title: A good board in a file that ends with .dat
    file: board.dat
    board: |
      4, 5
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - FILE DOES NOT END WITH .TXT
    traits:
      the file has a fault: []
      the file's name does not end in .txt: []

  - id: txt-without-dot
    title: A file name that ends with txt but has no dot
    file: boardtxt
    board: |
      4, 5
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - FILE DOES NOT END WITH .TXT
    traits:
      the file has a fault: []
      the file's name does not end in .txt: []

  - id: txt-in-the-middle
    title: A file name with .txt in the middle
    file: board.txt.bak
    board: |
      4, 5
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - FILE DOES NOT END WITH .TXT
    traits:
      the file has a fault: []
      the file's name does not end in .txt: []
      the file's name has several dots: []

  - id: one-letter-name
    title: A file name shorter than .txt
    file: a
    board: |
      4, 5
      =====
      =B**=
      =***=
      =====
    seed: 36
    expected: |
      ERROR - FILE DOES NOT END WITH .TXT
    traits:
      the file has a fault: []
      the file's name does not end in .txt: []

  - id: no-such-file
    title: A .txt file that does not exist
    file: nothere.txt
    seed: 36
    expected: |
      ERROR - FILE DOES NOT EXIST
    traits:
      the file has a fault: []
      the file does not exist: []
