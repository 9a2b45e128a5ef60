"""From sources to a program and its runner, one folder to a language."""
