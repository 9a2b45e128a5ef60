format: 1
faults:
  - {title: Too familiar, replace: Hello, with: Hi}
