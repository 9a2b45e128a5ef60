"""The failures that we foresee. They are raised deep down and printed in one place."""

from collections.abc import Iterable


class InputError(Exception):
    """Something the user can fix. The message names the cause and the next step."""


class HarnessError(Exception):
    """A fault of ours or of the machine. It is never charged to a student."""


class NeedsQuietError(HarnessError):
    """Other work may have disturbed this job, so it must be retried with nothing else running."""


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the known word most like `word`."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0)
    return f"The nearest is '{by_folded[matches[0]]}'." if matches else ""
