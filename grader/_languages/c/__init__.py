"""C. It is built as C++ is, so most of its code is in that folder."""
