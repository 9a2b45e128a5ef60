"""The three files that hold Classroom's tests, each read as the tool that runs it reads it.

| File | Run by |
|---|---|
| `autograding.json` | education/autograding, `src/runner.ts` |
| `classroom.yml` | classroom-resources/autograding-io-grader, `src/main.js` |
| `tests.json`, `assignments.json` | foundation50/classroom50, `runner.py` |
"""

import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

import msgspec
import yaml

from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode, listed
from grader._base.yaml_schema import TextLoader, load_document

_USUAL_PLACES = (
    "autograding.json",
    ".github/classroom/autograding.json",
    "classroom.yml",
    ".github/workflows/classroom.yml",
    "tests.json",
    "assignments.json",
)
_CLASSROOM_50_SECONDS = 10


class Tool(Enum):
    JSON = "GitHub Classroom's autograding.json"
    WORKFLOW = "GitHub Classroom's workflow"
    CLASSROOM_50 = "Classroom 50's tests"


class Test(msgspec.Struct, rename="kebab"):
    name: str = ""
    setup: str | None = None
    run: str = ""
    input: str | None = None
    output: str | None = None
    comparison: str | None = None
    points: float | None = None
    timeout: float | None = None
    # Only Classroom 50 has these.
    type: str | None = None
    expected: str | None = None
    input_file: str | None = None
    expected_file: str | None = None
    failure_details: str | None = None


@dataclass
class TestFile:
    tool: Tool
    root: Path  # the folder that the tests' own files are in
    tests: list[Test]
    left_behind: list[str] = field(default_factory=list)
    seconds: float | None = None


def read_test_file(place: Path, name: str) -> TestFile | None:
    """Find and read the file of tests. `name` chooses among several assignments in one."""
    paths = [place] if place.is_file() else [place / each for each in _USUAL_PLACES]
    for path in filter(Path.is_file, paths):
        try:
            found = _workflow(path) if path.suffix in (".yml", ".yaml") else _json(path, name)
        except msgspec.DecodeError as error:
            raise InputError(
                f"{path} holds no tests as Classroom writes them ({error}). Check the file."
            ) from error
        if found:
            return found
    return None


def text_in(root: Path, name: str) -> str | None:
    """The text of a file inside the folder, or None if there is no such file."""
    path = root / name
    is_there = path.is_file() and path.resolve().is_relative_to(root.resolve())
    return decode(read_bytes(path)) if is_there else None


def _repository_of(path: Path) -> Path:
    folder = path.resolve().parent
    return folder.parents[1] if folder.parent.name == ".github" else folder


def _json(path: Path, name: str) -> TestFile | None:
    if path.suffix != ".json":
        return None
    data = msgspec.json.decode(decode(read_bytes(path)), type=dict[str, Any] | list[Any])
    root = _repository_of(path)
    if isinstance(data, list):
        data = {"tests": data}
    elif "assignments" in data:
        data = _chosen(path, msgspec.convert(data["assignments"], list[dict[str, Any]]), name)
        root = root / "autograders" / str(data.get("slug"))
    tests = msgspec.convert(data.get("tests"), list[Test], strict=False)
    if not any(test.type in ("io", "run", "python") for test in tests):
        return TestFile(Tool.JSON, root, tests)
    defaults = msgspec.convert(data.get("defaults") or data.get("test_defaults") or {}, Test)
    return _classroom_50(root, tests, defaults)


def _chosen(path: Path, assignments: list[dict[str, Any]], name: str) -> dict[str, Any]:
    tested = {str(each.get("slug")): each for each in assignments if each.get("tests")}
    if len(tested) > 1 and name not in tested:
        raise InputError(
            f"{path} has tests for {listed(list(tested), 20)}. Name the new folder after one."
        )
    return tested.get(name) or next(iter(tested.values()), {"tests": []})


def _classroom_50(root: Path, tests: list[Test], defaults: Test) -> TestFile:
    found = TestFile(Tool.CLASSROOM_50, root, [])
    for test in tests:
        test.failure_details = test.failure_details or defaults.failure_details
        test.input = text_in(root, test.input_file) if test.input_file else test.input or ""
        test.output = (
            text_in(root, test.expected_file) if test.expected_file else test.expected or ""
        )
        if test.type != "io":
            found.left_behind.append(f"'{test.name}': it compares no output")
        elif test.input is None or test.output is None:
            missing = test.input_file if test.input is None else test.expected_file
            found.left_behind.append(f"'{test.name}': it reads {missing}, which is not in {root}")
        else:
            found.tests.append(test)
            found.seconds = max(found.seconds or 0, test.timeout or _CLASSROOM_50_SECONDS)
    return found


class _Step(msgspec.Struct):
    name: str = ""
    uses: str = ""
    run: str = ""
    inputs: dict[str, str] = msgspec.field(default_factory=dict, name="with")


class _Job(msgspec.Struct):
    steps: list[_Step] = []


class _Workflow(msgspec.Struct):
    jobs: dict[str, _Job] = {}


def _workflow(path: Path) -> TestFile | None:
    workflow = msgspec.convert(yaml.load(load_document(path).text, TextLoader), _Workflow)
    found = TestFile(Tool.WORKFLOW, _repository_of(path), [])
    for step in (step for job in workflow.jobs.values() for step in job.steps):
        # An action is given each of its inputs trimmed.
        given = {key: text.strip() for key, text in step.inputs.items()}
        name = given.get("test-name") or step.name or step.uses or step.run
        if "/autograding-io-grader" not in step.uses:
            if step.run or re.search(r"/autograding-\w+-grader", step.uses):
                found.left_behind.append(f"'{name}': it compares no output")
        elif any("${{" in text for text in given.values()):
            found.left_behind.append(f"'{name}': it has an expression that only GitHub can fill in")
        else:
            score = re.match(r"\d+", given.get("max-score", ""))
            test = Test(
                name=name,
                setup=given.get("setup-command"),
                run=given.get("command", ""),
                input=given.get("input"),
                output=given.get("expected-output"),
                comparison=given.get("comparison-method"),
                points=int(score[0]) if score else None,
            )
            found.tests.append(test)
    return found if found.tests or found.left_behind else None
