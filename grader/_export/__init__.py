"""From results to things that other systems read."""
