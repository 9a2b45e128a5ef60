format: 1
student: bo
marks:
  style: {}
marked_work: b3cd5583c794f474e1ca9fcf456f4a6d
changes:
- reason: Demo
  points: 1
mend:
  work: b3cd5583c794f474e1ca9fcf456f4a6d
  deduction: 5
  reason: A semicolon
  files:
    bo.c: |
      double half(int n) { return n * 0.5; }
