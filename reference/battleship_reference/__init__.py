"""The reference solutions of the two Battleship assignments.

Each runs as a program (`python -m battleship_reference.game FILE SEED`, or `.fleet`), and its
`oracle` module serves the harness. Nothing here is meant for other code to import.
"""

__all__: list[str] = []
