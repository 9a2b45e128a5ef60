"""From failed cases to distinct mistakes, each with an example and perhaps a hint."""
