format: 3
name: total
language: c
input: piped
encoding: cp1250
groups:
  - {name: basics, points: 70}
  - {name: memory, points: 10, memory: [basics], must_free: all}
  - name: form
    points: 10
    rules:
      - {id: loop, title: It has a loop, require: loop}
      - {id: no-break, title: It has no break, forbid: {query: "(break_statement) @it"}}
  - {name: tidy, points: 10, command: sh tidy.sh, command_files: [banned.txt]}
