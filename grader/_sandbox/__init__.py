"""Starting untrusted commands where they can do no harm."""
