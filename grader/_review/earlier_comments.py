"""The comments that TAs have written on an assignment, to be offered again."""

from collections import Counter
from collections.abc import Callable

from grader._decisions.class_decisions import ClassDecisions
from grader._marking.decision import Remark


def earlier_comments(decisions: ClassDecisions, may_show: Callable[[str, str], bool]) -> list[str]:
    """Line by line, the most used first. `may_show` takes a student and a comment on their work."""
    used = Counter(
        line
        for student, own in decisions.by_student.items()
        for each in own
        if isinstance(each.what, Remark)
        for line in map(str.strip, each.what.text.split("\n"))
        if line and may_show(student, line)
    )
    return [line for line, _ in used.most_common()]
