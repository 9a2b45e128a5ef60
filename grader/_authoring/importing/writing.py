"""Writing imported tests as an assignment folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import yaml

from grader._authoring.importing import classroom, kattis, pairs
from grader._authoring.importing.imported import Imported
from grader._authoring.importing.unit_tests import import_unit_tests
from grader._authoring.reference_sources import read_solution
from grader._authoring.saving import save_cases
from grader._authoring.scaffolding import StaffFiles, name_for, new_folder, reference_files
from grader._base.errors import InputError
from grader._base.files import write_together
from grader._base.text import counted
from grader._course.case import Case
from grader._course.file_names import SETTINGS_FILE
from grader._course.settings import Compare, Limits
from grader._grading.planning import open_assignment
from grader._languages.registry import language_of

_CHARACTERS_IN_A_FILE = 1 << 20
_MOST_OUTPUT_KB = 1 << 16


def import_tests(
    folder: Path,
    source: Path,
    language: str | None,
    solution: Path | None,
    staff: StaffFiles,
    *,
    slips: bool,
) -> list[str]:
    """Make an assignment from another tool's tests, and return what was and was not taken.

    Without `slips`, the tests keep the verdicts that their source gives.
    """
    imported = (
        (source.is_dir() and kattis.read(source))
        or classroom.read(source, name_for(folder), slips=slips)
        or (source.is_dir() and pairs.read(source))
    )
    if not imported or not imported.cases:
        if notes := import_unit_tests(folder, source, language, solution, staff):
            return notes
        reasons = "".join(f"\n  {reason}" for reason in imported.left_behind) if imported else ""
        raise InputError(
            f"{source} holds no tests that grade can take. Give a folder of .in files with .out or "
            f".ans files, a Kattis problem package, the tests of GitHub Classroom or "
            f"Classroom 50, pytest or JUnit files, or an assignment.{reasons}"
        )
    notes = [*_choose_language(imported, language, solution), *imported.notes]
    with new_folder(folder) as draft:
        files = (
            imported.files
            | staff.files()
            | {
                SETTINGS_FILE: _settings_text(
                    name_for(folder), imported, staff.main or imported.main, slips
                ).encode()
            }
        )
        write_together((draft / name, data) for name, data in files.items())
        assignment = open_assignment(str(draft))
        for hidden in (False, True):
            for cases in _in_batches([case for case in imported.cases if case.hidden == hidden]):
                save_cases(assignment, cases, "imported", "", hidden=hidden)
    hidden_count = sum(case.hidden for case in imported.cases)
    taken = (
        f"Took {counted(len(imported.cases), 'case')} ({hidden_count} hidden) from {imported.kind}."
    )
    left = [f"  {reason}" for reason in dict.fromkeys(imported.left_behind)]
    return [taken, *notes, *(["Not carried over:", *left] if left else ["All was carried over."])]


def _choose_language(imported: Imported, language: str | None, solution: Path | None) -> list[str]:
    if solution:
        sources = read_solution(solution, None)
        kept = {n: data for n, data in imported.files.items() if not n.startswith("reference/")}
        imported.files = kept | reference_files(sources)
        found = language_of(sources.files)
        imported.language = found.name if found else imported.language
    imported.language = language or imported.language
    if imported.language:
        name = (
            imported.language if isinstance(imported.language, str) else imported.language["name"]
        )
        return [f"The language is {name}."]
    imported.language = "python"
    return [f"The tests name no language, so it is python. Set `language` in {SETTINGS_FILE}."]


def _settings_text(name: str, imported: Imported, main: str, slips: bool) -> str:
    longest = max(sum(len(line.encode()) + 1 for line in c.expected.lines) for c in imported.cases)
    needed_kb = max(Limits().output_kb, imported.limits.get("output_kb", 0), longest // 512)
    total = sum(group.points for group in imported.groups)
    limits = imported.limits | {"output_kb": int(min(needed_kb, _MOST_OUTPUT_KB))}
    standard = imported.cpp_standard
    if imported.language == "java" and "stack_mb" in limits:
        limits["stack_mb"] = kattis.JAVA_STACK_MB
    settings: dict[str, object] = {
        "format": 3,
        "name": name,
        "title": imported.title or name,
        "language": imported.language,
        **({"main": main} if main else {}),
        **(imported.c_flags if imported.language in ("c", "cpp") else {}),
        **({"standard": standard} if imported.language == "cpp" and standard else {}),
        "input": "piped",
        **(
            {"interactor": imported.interactor}
            if imported.interactor
            else {"compare": msgspec.to_builtins(imported.compare)}
        ),
        "groups": [
            {"name": group.name, "points": group.points, "title": group.title}
            | (
                {"compare": msgspec.to_builtins(group.compare)}
                if group.compare != Compare()
                else {}
            )
            for group in imported.groups
        ],
        "fixed_answer_share": 0,
        "limits": limits,
    }
    if slips:
        fee, most = (round(total * share, 2) or 0.01 for share in (0.02, 0.06))
        settings["slips"] = {"fee": fee, "max_fees": most}
    else:
        settings["near_miss_share"] = 0
    if any(path.startswith("reference/") for path in imported.files):
        settings["reference"] = {"solution": "reference"}
    return yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, allow_unicode=True)


def _in_batches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    """Split the cases into batches, so that no file is over the limit for a case file."""
    batch: list[Case] = []
    size = 0
    for case in cases:
        own = sum(map(len, (*case.scenario.stdin, *case.expected.lines)))
        if batch and size + own > _CHARACTERS_IN_A_FILE:
            yield batch
            batch, size = [], 0
        batch.append(case)
        size += own
    if batch:
        yield batch
