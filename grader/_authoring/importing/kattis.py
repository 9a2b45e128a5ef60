"""A Kattis problem package, in the legacy format or the one of 2023 and later."""

import ast
import math
import re
import shlex
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from msgspec.structs import replace

from grader._authoring.importing.imported import Imported, in_natural_order
from grader._authoring.importing.kattis_interactive import make_validator_the_interactor
from grader._authoring.importing.spacing_checker import CHECKER
from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._base.yaml_schema import TextLoader, parse_document
from grader._course.case import joined_lines
from grader._course.settings import Compare, Group
from grader._course.staff_files import files_under
from grader._grading.checker import ARGUMENTS_FILE
from grader._intake.gather import is_junk
from grader._languages.registry import language_of, source_suffixes

JAVA_STACK_MB = 64
_LARGEST_STACK_MB = 1 << 14
_TOLERANCES = {
    "float_tolerance": "tolerance",
    "float_absolute_tolerance": "absolute_tolerance",
    "float_relative_tolerance": "relative_tolerance",
}
_INHERITED_KEYS = {
    "output_validator_flags": "flags",
    "output_validator_args": "flags",
    "args": "args",
}
_SOLUTION_FOLDERS = {"accepted": "right", "wrong_answer": "wrong", "run_time_error": "wrong"}
_NOT_USED = {
    "problem_statement": "the statement",
    "statement": "the statement",
    "input_validators": "grade does not validate these inputs",
    "input_format_validators": "grade does not validate these inputs",
    "generators": "only the data that they made is taken",
    "graders": "points are shared equally by the cases",
    "attachments": "copy what programs need to provided/",
    "include": "copy one language's files to provided/, and set `main`",
}


@dataclass
class _Package:
    folder: Path
    constants: Mapping[str, object]
    validator: dict[str, bytes] = field(default_factory=dict)
    checkers: dict[tuple[str, ...], str] = field(default_factory=dict)  # by their arguments

    def filled(self, data: bytes) -> bytes:
        """The data with each constant, written `{{name}}` or `{{name.variant}}`, filled in."""

        def value(found: re.Match[bytes]) -> bytes:
            constant = self.constants.get(found[1].decode())
            variants = constant if isinstance(constant, dict) else {"value": constant}
            text = variants.get((found[2] or b"value").decode())
            return text.encode() if isinstance(text, str) else found[0]

        return re.sub(rb"\{\{(\w+)(?:\.(\w+))?\}\}", value, data)

    def program(self, place: Path) -> dict[str, bytes]:
        return {name: self.filled(data) for name, data in files_under(place).items()}


def read(folder: Path) -> Imported | None:
    if not ((folder / "problem.yaml").exists() or (folder / "data/secret").is_dir()):
        return None
    problem = _mapping(folder / "problem.yaml")
    kind = " ".join(_words(problem.get("validation")) + _words(problem.get("type")))
    if odd := re.search("multi-pass|submit-answer", kind):
        raise InputError(f"{folder} is a problem of type '{odd[0]}', which grade cannot run.")
    name = problem.get("name", "")
    title = name.get("en") or next(iter(name.values()), "") if isinstance(name, dict) else name
    imported = Imported("a Kattis problem package", title=str(title))
    imported.c_flags["compiler_flags"] = ["-O2"]  # which time limits are set for
    imported.cpp_standard = "gnu++2b"  # C++23, as compilers from before that year know it too
    constants = problem.get("constants") or {}
    if not isinstance(constants, dict):
        raise InputError("In problem.yaml, 'constants' should hold `name: value` lines. Fix it.")
    package = _Package(folder, constants)
    if "scor" in kind:
        imported.left_behind.append(
            "scoring by test groups: points are shared equally by the cases"
        )
    _take_validator(package, problem, imported)
    _take_cases(package, _words(problem.get("validator_flags")), imported)
    if "interactive" in kind:
        make_validator_the_interactor(folder, package.validator, imported)
    _take_limits(folder, problem, imported)
    _take_solutions(package, imported)
    imported.left_behind += [
        f"{n}/: {why}" for n, why in _NOT_USED.items() if (folder / n).is_dir()
    ]
    return imported


def _mapping(path: Path, package: _Package | None = None) -> dict[str, Any]:
    data = read_bytes(path) if path.is_file() else b""
    text = decode(package.filled(data) if package else data)
    if not re.search(r"(?m)^\s*[^#\s-]", text):
        return {}
    document = parse_document(path, text)
    document.entries(document.root)
    found: dict[str, Any] = yaml.load(text, TextLoader)
    return found


def _words(value: object) -> list[str]:
    if isinstance(value, list | dict):
        return [str(word) for word in value]
    try:
        return shlex.split(value) if isinstance(value, str) else []
    except ValueError as error:
        raise InputError(f"In the package, '{value}' has an unclosed quote. Fix it.") from error


def _take_validator(package: _Package, problem: dict[str, Any], imported: Imported) -> None:
    folder = package.folder
    places = [folder / "output_validator"] if (folder / "output_validator").is_dir() else []
    if "custom" in _words(problem.get("validation")) or "problem_format_version" in problem:
        places += [p for p in sorted(folder.glob("output_validators/*")) if not is_junk(p.name)]
    if not places and "custom" in _words(problem.get("validation")):
        raise InputError(f"{folder} asks for a custom validator, and output_validators/ has none.")
    for place in places[:1]:
        package.validator = package.program(place)
        if not package.validator:
            raise InputError(f"{place} is empty. Put the validator in it, or remove it.")
        if _is_python_2(package.validator):
            raise InputError(
                f"The validator {place} is in Python 2, which grade does not run. "
                "Port it to Python 3, then import the package again."
            )
    imported.left_behind += [f"{p.relative_to(folder)}: one validator is taken" for p in places[1:]]


def _is_python_2(files: Mapping[str, bytes]) -> bool:
    sources = [decode(data) for name, data in files.items() if name.endswith(".py")]
    return any(name.endswith(".py2") for name in files) or any(map(_reads_as_python_2, sources))


def _reads_as_python_2(source: str) -> bool:
    if re.match(r"#!.*python2\b", source):
        return True
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            names = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)]
    except (SyntaxError, ValueError):
        return bool(re.search(r"""\bprint +[\w"'>]|\bexcept [\w.]+, *\w+:|\braise \w+,""", source))
    # A program that is written for both versions defines these, or asks which one it is in.
    defined = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    used = {name.id for name in names} - defined
    return bool(used & {"raw_input", "xrange"}) and not re.search(
        "version_info|import.*(raw_input|xrange)", source
    )


def _take_cases(package: _Package, flags: list[str], imported: Imported) -> None:
    """Import the cases, with one group for all that are compared alike."""
    folder = package.folder
    groups: dict[Compare, str] = {}
    for part in ("sample", "secret"):
        for stdin in in_natural_order(list((folder / "data" / part).rglob("*.in"))):
            name, answer = str(stdin.relative_to(folder / "data")), stdin.with_suffix(".ans")
            if not answer.is_file() or stdin.with_suffix(".files").exists():
                why = "it has files of its own" if answer.is_file() else "it has no .ans file"
                imported.left_behind.append(f"data/{name}: {why}")
            elif texts := imported.read_pair(stdin, answer, f"data/{name}"):
                own = _inherited(stdin, package)
                words = flags + _words(own.get("flags"))
                compare = (
                    _checked(package.validator, words, package, imported)
                    if package.validator
                    else _compare(words, package, imported)
                )
                group = groups.setdefault(
                    compare, f"tests-{len(groups) + 1}" if groups else "tests"
                )
                imported.add_case(
                    name.removesuffix(".in"),
                    group,
                    texts,
                    hidden=part == "secret",
                    arguments=tuple(_words(own.get("args"))) or None,
                    exit_status=0,
                )
    sizes = [sum(case.group == name for case in imported.cases) for name in groups.values()]
    shares = [round(100 * size / sum(sizes), 2) for size in sizes]
    shares[-1:] = [round(100 - sum(shares[:-1]), 2)] if shares else []
    if len(groups) == 1:
        imported.compare, groups = next(iter(groups)), {Compare(): "tests"}
    for (compare, name), points in zip(groups.items(), shares, strict=True):
        imported.groups.append(Group(name, points, "Tests", compare=compare))


def _inherited(stdin: Path, package: _Package) -> dict[str, object]:
    """A test's validator flags and arguments: its own, or those of the nearest group."""
    data = package.folder / "data"
    folders = [each for each in reversed(stdin.parents) if each.is_relative_to(data)]
    files = [each / name for each in folders for name in ("testdata.yaml", "test_group.yaml")]
    found: dict[str, object] = {}
    for settings in (_mapping(path, package) for path in (*files, stdin.with_suffix(".yaml"))):
        found |= {name: settings[key] for key, name in _INHERITED_KEYS.items() if key in settings}
    return found


def _checked(
    validator: Mapping[str, bytes], arguments: list[str], package: _Package, imported: Imported
) -> Compare:
    """A comparison by the validator, which is copied once for each list of arguments."""
    count = len(package.checkers)
    name = package.checkers.setdefault(
        tuple(arguments), f"checker-{count + 1}" if count else "checker"
    )
    imported.files |= {f"{name}/{path}": data for path, data in validator.items()}
    if arguments:
        imported.files[f"{name}/{ARGUMENTS_FILE}"] = joined_lines(arguments).encode()
    return replace(imported.compare, checker=name)


def _compare(flags: list[str], package: _Package, imported: Imported) -> Compare:
    """The comparison of Kattis's default validator: by tokens, and by default in any case."""
    keys: dict[str, Any] = {"by": "tokens", "letter_case": "ignored"}
    words = iter(flags)
    for word in words:
        if word in _TOLERANCES:
            keys[_TOLERANCES[word]] = _number(next(words, ""), word)
        elif word == "case_sensitive":
            keys["letter_case"] = None
        elif word == "space_change_sensitive":
            keys["by"] = "lines"
        else:
            imported.left_behind.append(f"the validator flag '{word}': it is unknown")
    if keys == {"by": "lines", "letter_case": None}:
        keys["by"] = "bytes"
    elif keys["by"] == "lines":
        # None of our own ways to compare minds all white space, and yet forgives something else.
        return _checked({"spacing.py": CHECKER.encode()}, flags, package, imported)
    return replace(imported.compare, **keys)


def _number(text: object, what: str) -> float:
    try:
        if math.isfinite(number := float(str(text))) and number >= 0:
            return number
    except ValueError:
        pass
    raise InputError(f"In the package, {what} is '{text}', which is not a number. Fix it.")


def _take_limits(folder: Path, problem: dict[str, Any], imported: Imported) -> None:
    limits = problem.get("limits") or {}
    if not isinstance(limits, dict):
        raise InputError("In problem.yaml, 'limits' should hold keys such as time_limit. Fix it.")
    seconds = limits.get("time_limit")
    for path, pattern in (
        (".timelimit", r"([\d.]+)"),
        ("domjudge-problem.ini", r"(?i)timelimit\D+([\d.]+)"),
    ):
        text = decode(read_bytes(folder / path)) if (folder / path).is_file() else ""
        if found := re.search(pattern, text):
            seconds = seconds or found[1]
    if seconds:
        imported.limits["cpu_seconds"] = _number(seconds, "the time limit")
        imported.limits["wall_seconds"] = min(max(6, 3 * imported.limits["cpu_seconds"]), 3600)
    else:
        imported.left_behind.append("the time limit: the package states none, so it is 2 s")
    memory = max(64, int(_number(limits.get("memory", 2048), "memory")))
    imported.limits["memory_mb"] = memory
    # Kattis sets no limit on the stack. A new thread reserves as much as ours, so it leaves room.
    imported.limits["stack_mb"] = min(memory * 3 // 4, _LARGEST_STACK_MB)
    imported.limits["output_kb"] = int(_number(limits.get("output", 8), "output") * 1024)


def _take_solutions(package: _Package, imported: Imported) -> None:
    """Import the solutions: the first accepted one as the reference, the rest for `audit`."""
    folder, suffixes = package.folder, source_suffixes(None)
    for place in sorted(p for p in folder.glob("submissions/*/*") if not is_junk(p.name)):
        files, kind = package.program(place), _SOLUTION_FOLDERS.get(place.parent.name)
        texts = {name: decode(data) for name, data in files.items() if name.endswith(suffixes)}
        language = language_of(texts)
        if not (kind and language):
            why = "its verdict is not tried" if language else "its language is not built in"
            imported.left_behind.append(f"{place.relative_to(folder)}: {why}")
            continue
        if _is_python_2(files):
            imported.left_behind.append(f"{place.relative_to(folder)}: it is in Python 2")
            continue
        home = f"solutions/{kind}/{place.parent.name}-{place.name}"
        if kind == "right" and not imported.language:
            home, imported.language = "reference", language.name
        imported.files |= {f"{home}/{name}": data for name, data in files.items()}
