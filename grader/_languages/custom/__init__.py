"""Languages that an assignment describes itself."""
