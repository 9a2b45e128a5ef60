# Hits and misses.
format: 2
group: shots
cases:
  - id: one-hit
    title: One hit
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    stdin: |
      3 4
    expected: |
      Map:
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      Map:
      ==========
      =********=
      =********=
      =***H****=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1]
      two numbers are typed: [1]
      the typed row and column differ: [1]
      a shot is fired: [1]
      a shot hits: [1]

  - id: one-miss
    title: One miss
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    stdin: |
      1 1
    expected: |
      Map:
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ==========
      =.*******=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1]
      two numbers are typed: [1]
      a shot is fired: [1]
      a shot misses: [1]

  - id: corner-hits
    title: A hit in each inner corner
    board: |
      5, 6
      ======
      =B**B=
      =*B**=
      =B**B=
      ======
    seed: 36
    stdin: |
      1 1
      1 4
      3 1
      3 4
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a HIT!
      Map:
      ======
      =H***=
      =****=
      =****=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a HIT!
      Map:
      ======
      =H**H=
      =****=
      =****=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a HIT!
      Map:
      ======
      =H**H=
      =****=
      =H***=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      Map:
      ======
      =H**H=
      =****=
      =H**H=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4]
      two numbers are typed: [1, 2, 3, 4]
      a shot is fired: [1, 2, 3, 4]
      a shot hits: [1, 2, 3, 4]
      the typed row and column differ: [2, 3, 4]
      a typed shot is in the last inner column: [2, 4]
      a typed shot is in the last inner row: [3, 4]

  - id: corner-misses
    title: A miss in each inner corner
    board: |
      5, 6
      ======
      =****=
      =*B**=
      =****=
      ======
    seed: 36
    stdin: |
      3 4
      3 1
      1 4
      1 1
    expected: |
      Map:
      ======
      =****=
      =****=
      =****=
      ======
      You have 10 shots remaining.
      Please enter a coordinate:
      > 3 4
      3, 4 was a MISS!
      Map:
      ======
      =****=
      =****=
      =***.=
      ======
      You have 9 shots remaining.
      Please enter a coordinate:
      > 3 1
      3, 1 was a MISS!
      Map:
      ======
      =****=
      =****=
      =.**.=
      ======
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 4
      1, 4 was a MISS!
      Map:
      ======
      =***.=
      =****=
      =.**.=
      ======
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 1
      1, 1 was a MISS!
      Map:
      ======
      =.**.=
      =****=
      =.**.=
      ======
      You have 6 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has only one boat: []
      something is typed: [1, 2, 3, 4]
      two numbers are typed: [1, 2, 3, 4]
      the typed row and column differ: [1, 2, 3]
      a typed shot is in the last inner row: [1, 2]
      a typed shot is in the last inner column: [1, 3]
      a shot is fired: [1, 2, 3, 4]
      a shot misses: [1, 2, 3, 4]

  - id: tall-shots
    title: Shots far down a tall board
    board: |
      13, 4
      ====
      =B*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =B*=
      =*B=
      ====
    seed: 36
    stdin: |
      11 2
      2 1
      1 2
      10 2
      10 1
    expected: |
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 11 2
      11, 2 was a HIT!
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =*H=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ====
      =**=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =*H=
      ====
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ====
      =*.=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =*H=
      ====
      You have 7 shots remaining.
      Please enter a coordinate:
      > 10 2
      10, 2 was a MISS!
      Map:
      ====
      =*.=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =*.=
      =*H=
      ====
      You have 6 shots remaining.
      Please enter a coordinate:
      > 10 1
      10, 1 was a HIT!
      Map:
      ====
      =*.=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =H.=
      =*H=
      ====
      You have 5 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5]
      two numbers are typed: [1, 2, 3, 4, 5]
      the typed row and column differ: [1, 2, 3, 4, 5]
      a typed number has several digits: [1, 4, 5]
      a typed shot is in the last inner row: [1]
      a typed shot is in the last inner column: [1, 3, 4]
      a shot is fired: [1, 2, 3, 4, 5]
      a shot hits: [1, 5]
      a shot misses: [2, 3, 4]

  - id: two-digit-shots
    title: Two-digit coordinates that are easily mixed up
    board: |
      14, 15
      ===============
      =**********B**=
      =*************=
      =*************=
      =*************=
      =****B********=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =************B=
      ===============
    seed: 36
    stdin: |
      1 11
      11 1
      12 13
      1 12
      11 2
      10 10
    expected: |
      Map:
      ===============
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      ===============
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 11
      1, 11 was a HIT!
      Map:
      ===============
      =**********H**=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      ===============
      You have 9 shots remaining.
      Please enter a coordinate:
      > 11 1
      11, 1 was a MISS!
      Map:
      ===============
      =**********H**=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =.************=
      =*************=
      ===============
      You have 8 shots remaining.
      Please enter a coordinate:
      > 12 13
      12, 13 was a HIT!
      Map:
      ===============
      =**********H**=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =.************=
      =************H=
      ===============
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 12
      1, 12 was a MISS!
      Map:
      ===============
      =**********H.*=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =.************=
      =************H=
      ===============
      You have 6 shots remaining.
      Please enter a coordinate:
      > 11 2
      11, 2 was a MISS!
      Map:
      ===============
      =**********H.*=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =..***********=
      =************H=
      ===============
      You have 5 shots remaining.
      Please enter a coordinate:
      > 10 10
      10, 10 was a MISS!
      Map:
      ===============
      =**********H.*=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*************=
      =*********.***=
      =..***********=
      =************H=
      ===============
      You have 4 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten rows or more: []
      the board has ten columns or more: []
      a boat is in the last inner row: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3, 4, 5, 6]
      two numbers are typed: [1, 2, 3, 4, 5, 6]
      the typed row and column differ: [1, 2, 3, 4, 5]
      a typed number has several digits: [1, 2, 3, 4, 5, 6]
      a shot is fired: [1, 2, 3, 4, 5, 6]
      a shot hits: [1, 3]
      a shot misses: [2, 4, 5, 6]
      a typed shot is in the last inner row: [3]
      a typed shot is in the last inner column: [3]

  - id: down-to-one-shot
    title: "Nine shots, until the count reads \"1 shots\""
    board: |
      7, 10
      ==========
      =********=
      =***B**B*=
      =***B**B*=
      =***B**B*=
      =********=
      ==========
    seed: 36
    stdin: |
      2 4
      2 5
      3 4
      3 3
      4 4
      5 4
      2 7
      3 7
      1 7
    expected: |
      Map:
      ==========
      =********=
      =********=
      =********=
      =********=
      =********=
      ==========
      You have 10 shots remaining.
      Please enter a coordinate:
      > 2 4
      2, 4 was a HIT!
      Map:
      ==========
      =********=
      =***H****=
      =********=
      =********=
      =********=
      ==========
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 5
      2, 5 was a MISS!
      Map:
      ==========
      =********=
      =***H.***=
      =********=
      =********=
      =********=
      ==========
      You have 8 shots remaining.
      Please enter a coordinate:
      > 3 4
      3, 4 was a HIT!
      Map:
      ==========
      =********=
      =***H.***=
      =***H****=
      =********=
      =********=
      ==========
      You have 7 shots remaining.
      Please enter a coordinate:
      > 3 3
      3, 3 was a MISS!
      Map:
      ==========
      =********=
      =***H.***=
      =**.H****=
      =********=
      =********=
      ==========
      You have 6 shots remaining.
      Please enter a coordinate:
      > 4 4
      4, 4 was a HIT!
      Map:
      ==========
      =********=
      =***H.***=
      =**.H****=
      =***H****=
      =********=
      ==========
      You have 5 shots remaining.
      Please enter a coordinate:
      > 5 4
      5, 4 was a MISS!
      Map:
      ==========
      =********=
      =***H.***=
      =**.H****=
      =***H****=
      =***.****=
      ==========
      You have 4 shots remaining.
      Please enter a coordinate:
      > 2 7
      2, 7 was a HIT!
      Map:
      ==========
      =********=
      =***H.*H*=
      =**.H****=
      =***H****=
      =***.****=
      ==========
      You have 3 shots remaining.
      Please enter a coordinate:
      > 3 7
      3, 7 was a HIT!
      Map:
      ==========
      =********=
      =***H.*H*=
      =**.H**H*=
      =***H****=
      =***.****=
      ==========
      You have 2 shots remaining.
      Please enter a coordinate:
      > 1 7
      1, 7 was a MISS!
      Map:
      ==========
      =******.*=
      =***H.*H*=
      =**.H**H*=
      =***H****=
      =***.****=
      ==========
      You have 1 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      something is typed: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      two numbers are typed: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      the typed row and column differ: [1, 2, 3, 6, 7, 8, 9]
      a shot is fired: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      a shot hits: [1, 3, 5, 7, 8]
      a shot misses: [2, 4, 6, 9]
      a typed shot is in the last inner row: [6]
      one shot is left: [9]

  - id: wide-lookalikes
    title: Different cells far along the rows of a wide board
    board: |
      4, 40
      ========================================
      =*******************B******************=
      =************************************B*=
      ========================================
    seed: 36
    stdin: |
      1 5
      2 1
      1 11
      1 2
      2 37
      1 38
    expected: |
      Map:
      ========================================
      =**************************************=
      =**************************************=
      ========================================
      You have 10 shots remaining.
      Please enter a coordinate:
      > 1 5
      1, 5 was a MISS!
      Map:
      ========================================
      =****.*********************************=
      =**************************************=
      ========================================
      You have 9 shots remaining.
      Please enter a coordinate:
      > 2 1
      2, 1 was a MISS!
      Map:
      ========================================
      =****.*********************************=
      =.*************************************=
      ========================================
      You have 8 shots remaining.
      Please enter a coordinate:
      > 1 11
      1, 11 was a MISS!
      Map:
      ========================================
      =****.*****.***************************=
      =.*************************************=
      ========================================
      You have 7 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ========================================
      =*.**.*****.***************************=
      =.*************************************=
      ========================================
      You have 6 shots remaining.
      Please enter a coordinate:
      > 2 37
      2, 37 was a HIT!
      Map:
      ========================================
      =*.**.*****.***************************=
      =.***********************************H*=
      ========================================
      You have 5 shots remaining.
      Please enter a coordinate:
      > 1 38
      1, 38 was a MISS!
      Map:
      ========================================
      =*.**.*****.**************************.=
      =.***********************************H*=
      ========================================
      You have 4 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more columns than rows: []
      the board has ten columns or more: []
      a boat is in the last inner row: []
      something is typed: [1, 2, 3, 4, 5, 6]
      two numbers are typed: [1, 2, 3, 4, 5, 6]
      the typed row and column differ: [1, 2, 3, 4, 5, 6]
      a shot is fired: [1, 2, 3, 4, 5, 6]
      a shot misses: [1, 2, 3, 4, 6]
      a typed shot is in the last inner row: [2, 5]
      a typed number has several digits: [3, 5, 6]
      a shot hits: [5]
      a typed shot is in the last inner column: [6]

  - id: tall-lookalikes
    title: Different cells far down the columns of a tall board
    board: |
      13, 4
      ====
      =**=
      =**=
      =B*=
      =**=
      =**=
      =**=
      =**=
      =*B=
      =**=
      =**=
      =**=
      ====
    seed: 36
    stdin: |
      5 1
      1 2
      11 1
    expected: |
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 10 shots remaining.
      Please enter a coordinate:
      > 5 1
      5, 1 was a MISS!
      Map:
      ====
      =**=
      =**=
      =**=
      =**=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 9 shots remaining.
      Please enter a coordinate:
      > 1 2
      1, 2 was a MISS!
      Map:
      ====
      =*.=
      =**=
      =**=
      =**=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =**=
      ====
      You have 8 shots remaining.
      Please enter a coordinate:
      > 11 1
      11, 1 was a MISS!
      Map:
      ====
      =*.=
      =**=
      =**=
      =**=
      =.*=
      =**=
      =**=
      =**=
      =**=
      =**=
      =.*=
      ====
      You have 7 shots remaining.
      Please enter a coordinate:
    ends: waiting
    traits:
      the board is valid: []
      the board is read: []
      the board is not square: []
      the board has more rows than columns: []
      the board has ten rows or more: []
      a boat is in the last inner column: []
      something is typed: [1, 2, 3]
      two numbers are typed: [1, 2, 3]
      the typed row and column differ: [1, 2, 3]
      a shot is fired: [1, 2, 3]
      a shot misses: [1, 2, 3]
      a typed shot is in the last inner column: [2]
      a typed number has several digits: [3]
      a typed shot is in the last inner row: [3]
