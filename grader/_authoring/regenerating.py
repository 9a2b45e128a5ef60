"""Bringing expected output back in line with the reference."""

from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from grader._authoring.reference import answered
from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode_keeping_line_ends
from grader._base.yaml_schema import load_document
from grader._suite import dialogue
from grader._suite.assignment import Assignment
from grader._suite.case import Case
from grader._suite.case_text import with_new_expectations
from grader._suite.scenario import Expected


@dataclass(frozen=True)
class Change:
    case: Case
    fresh: Expected

    def diff(self) -> list[str]:
        old, new = (_as_lines(each) for each in (self.case.expected, self.fresh))
        lines = list(unified_diff(old, new, n=0, lineterm=""))[2:]
        return list(dict.fromkeys(line for line in lines if not line.startswith("@@")))


def _as_lines(expected: Expected) -> list[str]:
    hints = [f"hint for {line}: {hint}" for line, hint in expected.hints.items()]
    return [*(ln.rstrip() for ln in expected.lines if ln.strip()), f"ends: {expected.ends}", *hints]


def stale_cases(assignment: Assignment) -> list[Change]:
    changes = []
    for old, new in zip(assignment.cases, answered(assignment, assignment.cases), strict=True):
        if len(dialogue.parse(new.expected.lines).typed) < len(old.scenario.stdin):
            raise InputError(
                f"{old.path}: the reference now ends before the script of case '{old.id}' does. "
                "Shorten its 'stdin', then run this again."
            )
        if _as_lines(old.expected) != _as_lines(new.expected):
            changes.append(Change(old, new.expected))
    return changes


def refreshed_files(assignment: Assignment, changes: list[Change]) -> dict[Path, bytes]:
    fresh = {change.case.id: change.fresh for change in changes}
    files = {}
    for path in dict.fromkeys(change.case.path for change in changes if change.case.path):
        text = with_new_expectations(load_document(path), assignment.settings, fresh)
        uses_crlf = "\r\n" in decode_keeping_line_ends(read_bytes(path))
        files[path] = (text.replace("\n", "\r\n") if uses_crlf else text).encode()
    return files
