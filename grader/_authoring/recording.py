"""A case from a TA's own files and typing."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader._authoring.generating import groups_for_cases, unanswered
from grader._authoring.inputs import packaged_inputs
from grader._authoring.reference import (
    SolutionReference,
    open_reference,
    open_solution,
    reference_errors,
)
from grader._authoring.reference_sources import package_of
from grader._authoring.saving import id_for
from grader._authoring.text_or_binary import is_text
from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode, shorten
from grader._comparing.matching import output_lines
from grader._course import dialogue
from grader._course.assignment import Assignment
from grader._course.binary_files import wanted_files
from grader._course.case import Case, dialogue_of, has_final_newline, scenario_problem, split_lines
from grader._course.scenario import BinaryFile, Scenario
from grader._sandbox.transcript import Stop


@dataclass(frozen=True, kw_only=True)
class RecordOptions:
    """What the author has asked of a new case."""

    group: str | None = None
    title: str | None = None
    end_of_input: bool | None = None  # None: if the reference has something to say to it
    checks_exit_status: bool = False


@dataclass(frozen=True)
class Recorded:
    case: Case
    notes: list[str] = field(default_factory=list)  # what was decided for the author
    warnings: list[str] = field(default_factory=list)


def _text_of(data: bytes, name: object) -> str:
    if not is_text(data):
        raise InputError(
            f"Nothing was saved: {name} is not text, and a case's input must be. Give it with "
            "--file, for the program to open."
        )
    return decode(data)


def clean_text(path: Path) -> str:
    """The file's text as if saved with UTF-8 and LF, with one newline at the end."""
    text = re.sub(r"(\n[ \t]*)+\Z", "", _text_of(read_bytes(path), path) + "\n")
    return text + "\n" if text.strip() else ""


def scenario_from(
    assignment: Assignment,
    files: Sequence[Path],
    name: str | None,
    seed: int | None,
    arguments: tuple[str, ...] | None = None,
) -> Scenario:
    settings = assignment.settings
    main = name or (files[0].name if files else settings.input_file.name)
    paths = {path.name if index else main: path for index, path in enumerate(files)}
    texts = {name: clean_text(path) for name, path in paths.items() if is_text(read_bytes(path))}
    binary = {name: BinaryFile(read_bytes(p)) for name, p in paths.items() if name not in texts}
    command = " ".join(settings.arguments if arguments is None else arguments)
    if "{file}" in command and not (files or name):
        raise InputError(
            f"{assignment.name} is run on a file. Give one with --file, or give just --name "
            "for a case in which it is missing."
        )
    seed = (seed or 0) if "{seed}" in command else None
    return Scenario(file=main, files=texts, binary_files=binary, seed=seed, arguments=arguments)


def with_piped_input(scenario: Scenario, data: bytes) -> Scenario:
    is_kept_exactly = decode(data).encode() == data
    text = data.decode() if is_kept_exactly else _text_of(data, "the input")
    return replace(scenario, stdin=split_lines(text), final_newline=has_final_newline(text))


def with_script(assignment: Assignment, scenario: Scenario, path: Path, group: str) -> Scenario:
    """The scenario with a file's lines as its typed input.

    Empty lines at the end are usually an editor's. One counts as typed only if the reference is
    still waiting without it, and ends at it.
    """
    short = replace(scenario, stdin=split_lines(clean_text(path)))
    if len(split_lines(decode(read_bytes(path)))) <= len(short.stdin) or package_of(assignment):
        return short
    longer = replace(short, stdin=(*short.stdin, ""))
    _require_playable(assignment, longer, group)
    with open_solution(assignment) as solution:
        stops = [solution.run(unanswered(group, "", each)).stop for each in (short, longer)]
    return longer if stops == [Stop.WAITING, Stop.EXITED] else short


def typed_to_reference(
    assignment: Assignment,
    scenario: Scenario,
    group: str,
    show: Callable[[bytes], None],
    ask: Callable[[], str | None],
) -> Scenario:
    """The scenario with what a person typed to the reference."""
    typed: list[str] = []
    turns_shown = 0

    def typist(output: bytes) -> str | None:
        nonlocal turns_shown
        turns_shown += 1
        show(output)
        if (line := ask()) is not None:
            typed.append(line)
            _require_playable(assignment, replace(scenario, stdin=(line,)), group)
        return line

    _require_playable(assignment, scenario, group)
    with open_solution(assignment) as solution:
        transcript = solution.run(unanswered(group, "", scenario), typist)
    show(b"".join(transcript.turns[turns_shown:]))
    return replace(scenario, stdin=tuple(typed))


def _require_playable(assignment: Assignment, scenario: Scenario, group: str) -> None:
    if problem := scenario_problem(assignment.settings, scenario, group):
        raise InputError(f"Nothing was saved: {problem}")


def likely_group(assignment: Assignment, chosen: str | None) -> str:
    """The group whose limits hold while a case is made. A reference package may choose another."""
    return next(iter(groups_for_cases(assignment, chosen)), "")


def own_case(assignment: Assignment, scenario: Scenario, options: RecordOptions) -> Recorded:
    _require_playable(assignment, scenario, likely_group(assignment, options.group))
    inputs = packaged_inputs(assignment)
    with reference_errors("this input"):
        named = options.group or (inputs.group_of(scenario) if inputs else None)
    group = groups_for_cases(assignment, named)[0]
    recorded = Recorded(
        replace(unanswered(group, options.title or _title(scenario), scenario), id="")
    )
    with open_reference(assignment) as reference:
        if isinstance(reference, SolutionReference):
            recorded = _with_ending(recorded, reference, options, assignment.settings.is_piped)
            recorded = _with_effects(recorded, reference, options)
        elif options.end_of_input or options.checks_exit_status:
            raise InputError("A reference package itself says how a case ends. Drop that option.")
        (expected,) = reference.answers([recorded.case])
    recorded = _finished(
        replace(recorded, case=replace(recorded.case, expected=expected)), assignment
    )
    objections = inputs.objections(recorded.case.scenario, group) if inputs else ()
    return replace(recorded, warnings=[*recorded.warnings, *dict.fromkeys(objections)])


def _title(scenario: Scenario) -> str:
    typed = ", ".join(line or "an empty line" for line in scenario.stdin[:6])
    parts = (" ".join(scenario.arguments or ()), *scenario.files, *scenario.binary_files, typed)
    return shorten(" with ".join(filter(None, parts)), 100) or "The start"


def _with_ending(
    recorded: Recorded, solution: SolutionReference, options: RecordOptions, is_piped: bool
) -> Recorded:
    """Decide whether the case ends the input, if the reference still waits after the last line."""
    case = recorded.case
    if is_piped or options.end_of_input is False or solution.run(case).stop is not Stop.WAITING:
        return recorded
    ending = replace(case, scenario=replace(case.scenario, end_of_input=True))
    transcript = solution.run(ending)
    answer = output_lines(transcript.turns[-1])
    has_answer = transcript.stop is Stop.EXITED and bool(answer or transcript.files)
    if options.end_of_input or has_answer:
        said = f", where the reference prints '{shorten(answer[-1], 60)}'" if answer else ""
        note = f"The case ends the input{said}. To stop at the last prompt, give --no-end-of-input."
        return Recorded(ending, [] if options.end_of_input else [note])
    if transcript.stop is Stop.EXITED:
        note = (
            "The case stops with the program waiting. To demand that it ends, give --end-of-input."
        )
        return Recorded(case, [note])
    if transcript.stop is Stop.OUTPUT_LIMIT or transcript.stop.is_hang:
        note = "The case stops with the program waiting, as the reference cannot end there."
        return Recorded(case, [note])
    return recorded


def _with_effects(
    recorded: Recorded, solution: SolutionReference, options: RecordOptions
) -> Recorded:
    """Make the case ask for the files that the reference writes, and for its status if wished."""
    case, notes = recorded.case, list(recorded.notes)
    transcript = solution.run(case)
    files = sorted(transcript.files) if transcript.stop is Stop.EXITED else []
    if files:
        notes.append(f"The case demands {', '.join(files)}. If it should not, edit its 'writes'.")
    if transcript.exit_status > 0 and not options.checks_exit_status:
        status = transcript.exit_status
        notes.append(f"The reference exits with {status}. To demand that, give --exit-status.")
    asked = replace(
        case.expected,
        writes=dict.fromkeys(files, ""),
        exit_status=0 if options.checks_exit_status else None,
    )
    return Recorded(replace(case, expected=asked), notes)


def _finished(recorded: Recorded, assignment: Assignment) -> Recorded:
    """Drop input that the reference never read, and refuse a case that adds nothing."""
    case, warnings = recorded.case, []
    scenario, expected = case.scenario, case.expected
    if not assignment.settings.is_piped:
        parsed = dialogue_of(case, assignment.settings)
        has_effect = bool(wanted_files(expected)) or expected.exit_status is not None
        if not (has_effect or any(map(dialogue.demands_output, parsed.turns))):
            raise InputError("Nothing was saved: the reference printed nothing. Type more input.")
        if unread := len(scenario.stdin) - len(parsed.typed):
            warnings.append(
                f"the reference ended before the last {unread} typed, which were dropped"
            )
        scenario = replace(scenario, stdin=parsed.typed, end_of_input=parsed.ends_input)
    for twin in assignment.cases:
        if (twin.group, twin.scenario) == (case.group, scenario):
            place = assignment.folder / twin.file
            raise InputError(f"Nothing was saved: case '{twin.id}' in {place} has the same input.")
    case = replace(case, id=id_for(case.group, scenario), scenario=scenario)
    return Recorded(case, recorded.notes, warnings)
