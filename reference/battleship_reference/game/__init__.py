"""The board validator and the seeded shooting game."""
