# Hits and misses.
format: 1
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
