"""C++, and all that C has in common with it."""
