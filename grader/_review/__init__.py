"""What TAs do after the automatic run: marking by hand, and looking for copies."""
