format: 3
group: calls
cases:
  - id: even
    title: An even number
    code: half(8)
    expected: |
      4
    compares: returned
  - id: size
    title: The size of a file
    code: half(len(open("in.bin", "rb").read()))
    files: {in.bin: {path: two.bin}}
    expected: |
      1
    compares: returned
