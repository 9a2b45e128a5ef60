"""A staff command: finding its tools, running it on a copy, and reading what it says."""
