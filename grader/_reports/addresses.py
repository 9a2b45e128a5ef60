"""The part of a link that names a student, such as `hw1.kim~4711`.

What the score table calls a student changes when their work or a namesake arrives. So a link has
their name on the roster and their id, and a page knows every address that a student may have had.
`report.js` opens the one student who answers to an address, and otherwise asks."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from grader._base.text import unique_slug
from grader._intake import archives
from grader._marking.results import Grade

_slug = cache(unique_slug)  # a course asks for each name many times


def anchor(result: Grade) -> str:
    """Unique among today's results. The desk's pages and the rows of a table go by it."""
    return f"{result.assignment}.{_slug(result.student)}"


def by_name(result: Grade) -> str:
    """The address that namesakes share."""
    return f"{result.assignment}.{_slug(result.name or _as_handed_in(result))}"


def _as_handed_in(result: Grade) -> str:
    """Without what tells namesakes apart: an id, a number, or the ending of their one file."""
    name = re.sub(r" \(\d+\)$", "", result.student.removesuffix(f" ({result.platform_id})"))
    is_a_file = name in result.sources or name.lower().endswith(tuple(archives.SUFFIXES))
    return archives.without_suffix(name) if is_a_file else name


def known_addresses(result: Grade) -> list[str]:
    """All that a link to this student may say, the most lasting first."""
    name = by_name(result)
    handed_in_as = f"{result.assignment}.{_slug(_as_handed_in(result))}"
    with_id = [f"{each}~{_slug(result.platform_id)}" for each in (name, handed_in_as)]
    found = [*(with_id if result.platform_id else ()), name, handed_in_as]
    # Until they handed in, their id was the roster's. Namesakes with no id differ only in work.
    found += [f"{name}~{_slug(each)}" for each in (result.person, result.work[:8]) if each]
    return list(dict.fromkeys([*found, anchor(result)]))


def addresses(results: Sequence[Grade]) -> dict[str, str]:
    """By anchor: the most lasting address that nobody else answers to."""
    known = {anchor(each): known_addresses(each) for each in results}
    uses = Counter(address for own in known.values() for address in own)
    return {
        key: next((address for address in own if uses[address] == 1), f"{key}~")
        for key, own in known.items()
    }
