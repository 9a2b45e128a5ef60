"""Writing cases as YAML that reads like a terminal session.

PyYAML's emitter turns text with a trailing space into one escaped line and drops comments, so the
few shapes that a case needs are written here, and every write is read back before it is saved.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from grader._base.errors import InputError
from grader._base.yaml_schema import Document, TextLoader, parse_document
from grader._course.binary_files import at_own_paths
from grader._course.case import Case, joined_lines, read_cases
from grader._course.scenario import BinaryFile, Expected, Scenario
from grader._course.settings import Settings

_FROM_REFERENCE = (
    "expected",
    "compares",
    "uses",
    "ends",
    "exit_status",
    "writes",
    "hints",
    "traits",
    "called",
)


def new_file(settings: Settings, cases: Sequence[Case], comment: str = "") -> str:
    """A file for cases of one group. Save their `binary_files_for` beside it."""
    cases = list(map(_as_saved, cases))
    head = [f"# {comment}"] if comment else []
    head += [f"format: {_format_for(settings, cases)}", f"group: {cases[0].group}", "cases:"]
    body = "\n\n".join("\n".join(_case_lines(settings, case)) for case in cases)
    return _verified(settings, "\n".join([*head, body]) + "\n", cases, Path("the new cases"))


def binary_files_for(cases: Sequence[Case]) -> dict[str, bytes]:
    """The binary files to save with new cases, by path from their case file's folder."""
    return _binary_files(list(map(_as_saved, cases)))


def _binary_files(cases: Sequence[Case]) -> dict[str, bytes]:
    return {file.path: file.data for case in cases for file in case.binary_files}


def _as_saved(case: Case) -> Case:
    given, wanted = case.scenario, case.expected
    return replace(
        case,
        scenario=replace(given, binary_files=at_own_paths(given.binary_files)),
        expected=replace(wanted, binary_writes=at_own_paths(wanted.binary_writes)),
    )


def with_more_cases(document: Document, settings: Settings, more: Sequence[Case]) -> str:
    """The file's text with cases added. Raises InputError if its layout has no place for them."""
    more = list(map(_as_saved, more))
    wanted = [*read_cases(document, settings), *more]
    dash = re.search(r"(?m)^cases:.*\n(?:\s*#.*\n|\s*\n)*( *)-", document.text)
    lines = document.text.removesuffix("\n").split("\n")
    for case in more:
        own = [line[2:] for line in _case_lines(settings, case)]
        lines += ["", *_indented(own, dash[1] if dash else "  ")]
    return _rewritten(settings, lines, wanted, document.path)


def with_new_expectations(
    document: Document, settings: Settings, fresh: Mapping[str, Expected]
) -> str:
    """The file's text with only what comes from the reference replaced."""
    cases = list(read_cases(document, settings, stale=True))
    lines = document.text.removesuffix("\n").split("\n")
    for index, case in reversed(list(enumerate(cases))):
        if case.id not in fresh:
            continue
        node = document.find("cases", index)
        entries = document.entries(node)
        if getattr(node, "flow_style", False):
            _refresh_in_braces(lines, entries, fresh[case.id])
            continue
        spans = {name: _span(lines, *nodes) for name, nodes in entries.items()}
        end = max(span.stop for span in spans.values())
        old = [spans[name] for name in reversed(spans) if name in _FROM_REFERENCE]
        indent = " " * entries["id"][0].start_mark.column
        place = old[-1].start if old else end
        starts_item = any(lines[span.start].lstrip().startswith("-") for span in old)
        lead = lines[place][: len(indent)] if starts_item else indent
        for span in old:
            del lines[span]
        new = _indented(_expectation_lines(fresh[case.id]), indent)
        lines[place:place] = [lead + new[0].lstrip(), *new[1:]]
    wanted = [replace(case, expected=fresh.get(case.id, case.expected)) for case in cases]
    return _rewritten(settings, lines, wanted, document.path)


def _refresh_in_braces(
    lines: list[str], entries: Mapping[str, tuple[yaml.Node, yaml.Node]], expected: Expected
) -> None:
    """Replace the expectation of a case that is written as `{id: …}`, keeping that style."""
    nodes = list(entries.values())
    start, end = nodes[0][0].start_mark, nodes[-1][1].end_mark
    own = lines[start.line : end.line + 1]
    text = "\n".join(own)

    def place(mark: "yaml.Mark") -> int:
        return sum(len(line) + 1 for line in own[: mark.line - start.line]) + mark.column

    kept, done = "", place(start)
    for name, (key, value) in entries.items():
        if name not in _FROM_REFERENCE:
            # What stands before a key, which is a comma and maybe a comment, goes with it.
            kept += text[done if kept else place(key.start_mark) : place(value.end_mark)]
        elif "#" in (before := text[done : place(key.start_mark)]) and kept:
            kept += before.replace(",", "", 1)
        done = place(value.end_mark)
    new = yaml.load("\n".join(_expectation_lines(expected)) + "\n", TextLoader)
    added = "".join(f", {name}: {_double_quoted(value)}" for name, value in new.items())
    lines[start.line : end.line + 1] = (text[: place(start)] + kept + added + text[done:]).split(
        "\n"
    )


def _rewritten(settings: Settings, lines: list[str], wanted: Sequence[Case], path: Path) -> str:
    if (number := _format_for(settings, wanted)) > 1:
        lines = [re.sub(r"^format: *[12]\b", f"format: {number}", line) for line in lines]
    return _verified(settings, "\n".join(lines) + "\n", wanted, path)


def _format_for(settings: Settings, cases: Sequence[Case]) -> int:
    """The oldest format that can hold the cases, so that older releases read all they can."""

    def is_format_1(case: Case) -> bool:
        given, wanted = case.scenario, case.expected
        old_given = Scenario(file=given.file, files=given.files, seed=given.seed, stdin=given.stdin)
        old_wanted = Expected(lines=wanted.lines, ends=wanted.ends, hints=wanted.hints)
        return (given, wanted) == (old_given, old_wanted)

    if any(case.binary_files or case.scenario.code or case.expected.called for case in cases):
        return 3
    return 1 if not settings.is_piped and all(map(is_format_1, cases)) else 2


def _span(lines: Sequence[str], key: yaml.Node, value: yaml.Node) -> slice:
    """The lines of one `key: value`, without the blank lines and comments after it."""
    while isinstance(value, yaml.MappingNode) and value.value and not value.flow_style:
        value = value.value[-1][1]
    stop = min(value.end_mark.line + bool(value.end_mark.column), len(lines))
    if not (getattr(value, "style", "") == "|" and re.search(r"(^|\n)\n\Z", value.value)):
        while not lines[stop - 1].strip():
            stop -= 1
    return slice(key.start_mark.line, stop)


def _verified(settings: Settings, text: str, cases: Sequence[Case], path: Path) -> str:
    try:
        again = list(read_cases(parse_document(path, text), settings, unsaved=_binary_files(cases)))
    except InputError as error:
        raise InputError(f"Nothing was saved, as the result would not load. {error}") from error
    if [(c.title, c.scenario, c.expected) for c in again] != [
        (c.title, c.scenario, c.expected) for c in cases
    ]:
        raise InputError(
            f"Nothing was saved: {path} would not read back the same. "
            "Write each key of a case on a line of its own, then try again."
        )
    return text


def _case_lines(settings: Settings, case: Case) -> list[str]:
    scenario = case.scenario
    lines = [f"title: {quoted(case.title)}"]
    if scenario.file != settings.input_file.name:
        lines.append(f"file: {quoted(scenario.file)}")
    others = dict(scenario.files)
    if scenario.file in others:
        lines += _block(settings.input_file.key, others.pop(scenario.file))
    lines += _files("files", others, scenario.binary_files)
    if scenario.seed is not None:
        lines.append(f"seed: {scenario.seed}")
    if scenario.arguments is not None:
        lines.append(f"arguments: [{', '.join(map(_double_quoted, scenario.arguments))}]")
    if scenario.code:
        lines += _block("code", scenario.code)
    if scenario.stdin:
        lines += _block("stdin", joined_lines(scenario.stdin, scenario.final_newline))
    return [f"  - id: {case.id}", *_indented(lines + _expectation_lines(case.expected), "    ")]


def _expectation_lines(expected: Expected) -> list[str]:
    lines = _block("expected", joined_lines(expected.lines, expected.final_newline))
    if expected.compares != "both":
        lines.append(f"compares: {expected.compares}")
    if expected.uses:
        lines.append(f"uses: [{', '.join(map(quoted, expected.uses))}]")
    if expected.called:
        lines.append(f"called: {quoted(expected.called)}")
    if expected.ends != "exit":
        lines.append(f"ends: {expected.ends}")
    if expected.exit_status is not None:
        lines.append(f"exit_status: {expected.exit_status}")
    lines += _files("writes", expected.writes, expected.binary_writes)
    if expected.hints:
        lines.append("hints:")
        lines += [f"  {quoted(line)}: {quoted(hint)}" for line, hint in expected.hints.items()]
    if expected.traits:
        lines.append("traits:")
        lines += [f"  {quoted(trait)}: {list(turns)}" for trait, turns in expected.traits.items()]
    return lines


def _files(key: str, files: Mapping[str, str], binary: Mapping[str, BinaryFile]) -> list[str]:
    blocks = [line for name, text in files.items() for line in _block(quoted(name), text)]
    blocks += [f"{quoted(n)}: {{path: {_double_quoted(file.path)}}}" for n, file in binary.items()]
    return [f"{key}:", *_indented(blocks, "  ")] if blocks else []


def _block(key: str, text: str) -> list[str]:
    if not text.strip() or text.endswith("\n\n") or not re.sub("[\n\t]", "", text).isprintable():
        return [f"{key}: {_double_quoted(text)}"]
    header = "|" + ("2" if text[0].isspace() else "") + ("" if text.endswith("\n") else "-")
    return [f"{key}: {header}", *_indented(text.removesuffix("\n").split("\n"), "  ")]


def _indented(lines: Sequence[str], indent: str) -> list[str]:
    return [indent + line if line else "" for line in lines]


def quoted(text: str) -> str:
    plain = re.fullmatch(r"\w[\w ,.;'()=/-]*", text) and not text.endswith(" ")
    return text if plain else _double_quoted(text)


def _double_quoted(value: object) -> str:
    escaped = json.dumps(value, ensure_ascii=False)
    if escaped.isprintable():
        return escaped
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)
