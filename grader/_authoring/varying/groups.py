"""Whether a varied case is still about what its group is about."""

from collections.abc import Callable

from grader._comparing.messages import Messages
from grader._course.case import Case
from grader._course.suite import Suite


def group_test(suite: Suite) -> Callable[[Case], bool]:
    """A test of whether a new case suits its group.

    If each case of a group has a message that no other group has, a new one must have one too.
    """
    messages = Messages(suite.cases, suite.settings)

    def elsewhere(group: str) -> set[str]:
        return set().union(*(messages.shapes_in(c) for c in suite.cases if c.group != group))

    shared = {group.name: elsewhere(group.name) for group in suite.settings.groups}

    def stands_out(case: Case) -> bool:
        return bool(messages.shapes_in(case) - shared[case.group])

    ordinary = {case.group for case in suite.cases if not stands_out(case)}
    marked = {case.group for case in suite.cases} - ordinary
    return lambda case: case.group not in marked or stands_out(case)
