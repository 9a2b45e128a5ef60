format: 2
name: game
title: Battleship board validator and game
language: java
arguments: ["{file}", "{seed}"]
input_file: {key: board, name: board.txt}
reference: {package: battleship_reference.game}

groups:
  - {name: file, points: 6, title: "The file's extension and existence"}
  - {name: columns, points: 8, title: Rows of the wrong length}
  - {name: boundary, points: 12, title: Missing and misplaced boundaries}
  - {name: symbols, points: 8, title: Unknown symbols and boards with no boat}
  - {name: priority, points: 4, title: Files with several kinds of fault}
  - {name: map, points: 8, title: Valid boards and the first map, needs: {share: 0.25}}
  - {name: shots, points: 12, title: Hits and misses}
  - {name: errors, points: 12, title: Bad input during the game}
  - {name: rand, points: 12, title: Random shots}
  - {name: endings, points: 12, title: Winning and losing}
  - name: structure
    points: 6
    title: Required structure
    needs: {share: 0.25}
    rules:
      - id: parsing-method
        title: A method other than main builds and returns a char[][], and is called
        check: method returns
        type: char[][]
        must_be: used
      - id: one-random
        title: new Random(...) stands once, in main or a field initialiser, outside any loop, and is used
        check: constructed once in main
        type: Random
        must_be: used

# Shown to the TA; costs no points.
flag_conversions_of: char[][]

# Points that TAs give by hand in `grade review`, on top of the automatic ones:
# rubric:
#   - name: style
#     title: Style
#     points: 10
#     items:
#       - {id: names, points: -1, say: Unclear names}
#       - {id: repeats, points: -2, say: Repeated code that should be a method}
#       - {id: layout, points: -1, say: Uneven indentation}

near_miss_share: 0.5
slips: {fee: 2, max_fees: 6}
fixed_answer_share: 0

limits:
  cpu_seconds: 2
  wall_seconds: 6
  memory_mb: 512
  processes: 32
  output_kb: 256
  disk_mb: 64

hints:
  - expected: ^(?!ERROR - FILE)
    actual: ^ERROR - FILE DOES NOT EXIST
    fails_all: the board is read
    say: A file that exists was not found, every time. It is in the current folder, under the
      name that the first argument gives.
  - after: ERROR -
    expected: You have \d+ shots|Please enter
    actual: You have \d+ shots|You Lost
    say: An error seems to have cost a shot. Only a hit or a miss does.
    true_of: [error-on-last-shot, A repeated shot costs a shot, Bad input costs a shot]
  - expected: you win
    actual: there are 0 ship points
    say: A win with the last shot was reported as a loss.
    true_of: [A win with the last shot is a loss]
  - expected: ^=[*.H]+=$
    actual: ^=.*B.*=$
    say: The map shows a boat. Print boats as water until they are hit.
