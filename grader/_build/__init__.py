"""From sources to programs, one module per language."""
