"""From a case and a transcript to a verdict. Pure functions."""
