format: 3
group: basics
cases:
  - {id: call, title: Up to three, code: 'printf("%d\n", total(3));', uses: [total], expected: "6"}
  - {id: file, title: It writes a file, writes: {out.bin: {path: two.bin}}, expected: done}
