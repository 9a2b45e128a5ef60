"""The files in which TAs' decisions are kept. All are read into `_marking/decision.py`'s type."""
