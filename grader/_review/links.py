"""A student's name in the desk's links.

What a student is called can change, when a namesake or their own late work arrives. So a link also
has a tag for their id, where they have one, and that decides.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from grader._base.cache import digest
from grader._base.text import unique_slug
from grader._intake.identity import WITH_PRIVATE_NUMBERS
from grader._marking.results import Grade
from grader._reports.html import anchor

_ON_PLATFORM, _IN_COURSE, _ON_ROSTER = "p", "c", "r"
_slug = cache(unique_slug)


@cache
def _tag(kind: str, *identity: str) -> str:
    return kind + digest(identity)[:12]


def _tags(result: Grade) -> Iterator[str]:
    """The most lasting first."""
    if result.platform and result.platform_id:
        yield _tag(_ON_PLATFORM, result.platform, result.platform_id)
    if result.person:
        yield _tag(_IN_COURSE, result.person)
    if result.platform_id and result.platform not in WITH_PRIVATE_NUMBERS:
        yield _tag(_ON_ROSTER, result.platform_id)


def link_name(result: Grade) -> str:
    tag = next(_tags(result), "")
    return f"{result.assignment}.{_slug(result.student)}{'~' * bool(tag)}{tag}"


def find_student(name: str, results: Sequence[Grade]) -> Grade | None:
    """None unless exactly one fits."""
    called, _, tag = name.rpartition("~") if "~" in name.rpartition(".")[2] else (name, "", "")
    assignment, _, slug = called.rpartition(".")
    own = [each for each in results if each.assignment == assignment]
    named = [each for each in own if _slug(each.student) == slug]
    if not tag:
        fits = named or [each for each in results if anchor(each) == name]
    elif not (fits := [each for each in named if tag in _tags(each)]):
        # A name will do only for one who has no id of that kind to say that they are another.
        called_so = named or [each for each in own if each.name and _slug(each.name) == slug]
        fits = [each for each in own if tag in _tags(each)] or [
            each for each in called_so if not any(t[0] == tag[0] for t in _tags(each))
        ]
    return fits[0] if len(fits) == 1 else None
