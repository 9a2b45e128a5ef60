format: 1
student: ann
marks:
  style:
    items:
    - names
    other: -0.5
marked_work: 2fe85263b1ba75c2fe9f6d3f9c9821fa
comment: |-
  Clear.
  Well done.
line_comments:
- text: Say what n is
  file: ann.c
  line: 1
  source: double half(int n) { return n / 2.0; }
changes:
- reason: Ill
  until: '2026-11-02 09:00:00'
