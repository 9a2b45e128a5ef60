"""From a program and a case's input to a transcript. Never sees expected output."""
