"""From results to things that people read."""
