format: 1
name: echo
title: Every key of format 1
language: java
arguments: ["{file}", "{seed}"]
input_file: {key: text, name: in.txt}
reference: {solution: ../class/ann_401_1_Main.java}
groups:
  - {name: all, points: 8, title: All}
  - name: form
    points: 2
    rules:
      - {id: method, title: A method, check: method returns, type: "int[]"}
      - {id: once, title: One Scanner, check: constructed once in main, type: Scanner}
near_miss_share: 0.25
answer_pattern: Hello
flag_conversions_of: int[]
limits: {cpu_seconds: 2, wall_seconds: 6, memory_mb: 256, processes: 16, output_kb: 64, disk_mb: 32}
late: {due: 2026-02-11 23:59, percent_per_day: 10, max_percent: 50, grace_minutes: 5}
hints:
  - {after: in.txt, expected: Hello, actual: Hi, say: Say hello.}
