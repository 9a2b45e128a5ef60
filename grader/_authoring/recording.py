"""A case from a TA's own files and typing."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from grader._authoring.generating import groups_for_cases
from grader._authoring.reference import answered, built, oracle_of, understanding
from grader._authoring.saving import id_for
from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._suite import dialogue
from grader._suite.assignment import Assignment
from grader._suite.case import Case, scenario_problem
from grader._suite.scenario import Expected, Scenario


def clean_text(path: Path) -> str:
    """As if saved with UTF-8 and LF, with one newline at the end."""
    text = re.sub(r"(\n[ \t]*)+\Z", "", decode(read_bytes(path)) + "\n")
    return text + "\n" if text.strip() else ""


def scenario_from(
    assignment: Assignment, files: Sequence[Path], name: str | None, seed: int | None
) -> Scenario:
    settings = assignment.settings
    main = name or (files[0].name if files else settings.input_file.name)
    texts = {path.name if index else main: clean_text(path) for index, path in enumerate(files)}
    command = " ".join(settings.arguments)
    if "{file}" in command and not (files or name):
        raise InputError(
            f"{assignment.name} is run on a file. Give one with --file, or give just --name "
            "for a case in which it is missing."
        )
    uses_seed = "{seed}" in command
    return Scenario(file=main, files=texts, seed=(seed or 0) if uses_seed else None)


def played(
    assignment: Assignment,
    scenario: Scenario,
    show: Callable[[bytes], None],
    ask: Callable[[], str | None],
) -> Scenario:
    """The scenario with what a person typed to the reference."""
    typed: list[str] = []
    turns_shown = 0

    def script(output: bytes) -> str | None:
        nonlocal turns_shown
        turns_shown += 1
        show(output)
        if (line := ask()) is not None:
            typed.append(line)
            _require_playable(assignment, replace(scenario, stdin=(line,)))
        return line

    _require_playable(assignment, scenario)
    with built(assignment) as (bench, program), bench.session(program) as session:
        show(b"".join(session.play(scenario, script=script).turns[turns_shown:]))
    return replace(scenario, stdin=tuple(typed))


def _require_playable(assignment: Assignment, scenario: Scenario) -> None:
    if problem := scenario_problem(assignment.settings, scenario):
        raise InputError(f"Nothing was saved: {problem}")


def own_case(
    assignment: Assignment, scenario: Scenario, group: str | None, title: str | None
) -> tuple[Case, list[str]]:
    """The case, and warnings about what the handout would not have a case hold."""
    _require_playable(assignment, scenario)
    oracle = oracle_of(assignment)
    with understanding("this input"):
        group = groups_for_cases(
            assignment, group or (oracle.group_of(scenario) if oracle else None)
        )[0]
    typed = ", ".join(line or "an empty line" for line in scenario.stdin[:6])
    title = title or " with ".join(filter(None, (*scenario.files, typed))) or "The start"
    draft = Case(id="", title=title, group=group, scenario=scenario, expected=Expected(lines=()))
    (case,) = answered(assignment, [draft])
    parsed = dialogue.parse(case.expected.lines)
    if not any(map(dialogue.demands_output, parsed.turns)):
        raise InputError("Nothing was saved: the reference printed nothing. Type more input.")
    warnings = []
    if unread := len(scenario.stdin) - len(parsed.typed):
        warnings.append(f"the reference ended before the last {unread} typed, which were dropped")
    scenario = replace(scenario, stdin=parsed.typed)
    if twin := next(
        (c for c in assignment.cases if (c.group, c.scenario) == (group, scenario)), None
    ):
        raise InputError(f"Nothing was saved: case '{twin.id}' in {twin.path} has the same input.")
    warnings += dict.fromkeys(oracle.objections(scenario, group)) if oracle else ()
    return replace(case, id=id_for(group, scenario), scenario=scenario), warnings
