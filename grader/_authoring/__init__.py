"""Making cases from a reference, proving them, and packing them for others."""
