"""From verdicts to results, with the TA's overrides on top."""
