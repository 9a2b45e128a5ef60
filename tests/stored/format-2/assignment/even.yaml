format: 2
group: even
cases:
  - {id: four, title: Four, stdin: "4\n", expected: "Half is 2\n", exit_status: 0}
  - {id: log, title: A log, stdin: "6\n", expected: "Half is 3\n", arguments: [log], writes: {log: "done\n"}}
