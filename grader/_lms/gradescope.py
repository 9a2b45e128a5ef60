"""Gradescope: its download, an autograder for it, and the results that it gives back.

A download has `submission_<id>/` folders, and a YAML file that says whose they are.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from grader._base.dates import parse_moment
from grader._base.errors import InputError
from grader._base.yaml_schema import TextLoader
from grader._course.assignment import Assignment
from grader._course.python_settings import as_numbers
from grader._course.settings import Settings
from grader._intake.submission import Part
from grader._languages.python.environment import default_version
from grader._languages.python.interpreters import minor_version, own_interpreter
from grader._languages.registry import own_language
from grader._lms.claims import Claim, peek
from grader._marking.results import Results
from grader._marking.run import Status
from grader._reports.feedback import Feedback
from grader._reports.queue import undecided
from grader._reports.wheel import build_wheel, zipped
from grader._reports.wording import flag_sentence
from grader._staff_command.installing import autograder_steps


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    index = next((entry for entry in entries if entry.name == "submission_metadata.yml"), None)
    if index is None:
        return {}
    # Some exports end the YAML document half-way.
    text = re.sub(r"(?m)^(\.\.\.|---)[ \t]*$", "", peek(index, 1 << 30))
    claims: dict[Path, list[Claim]] = {index: []}
    try:
        records = yaml.load(text, TextLoader)
        shared = _shared_ids(records.get(entry.name, {}) for entry in entries)
        for entry in entries:
            if found := _claims(entry, records.get(entry.name, {}), shared):
                claims[entry] = found
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise InputError(
            f"{index.name} is damaged, so nobody can be identified. Export it again."
        ) from error
    return claims


def _shared_ids(records: Iterable[dict[str, Any]]) -> set[str]:
    """The student ids that two people have. Their work would be taken for two attempts."""
    people = {
        (person.get(":sid"), person.get(":email") or person.get(":name"))
        for record in records
        for person in record.get(":submitters", [])
    }
    return {sid for sid, count in Counter(sid for sid, _ in people).items() if count > 1}


def _claims(entry: Path, record: dict[str, Any], shared: Collection[str]) -> list[Claim]:
    when = None
    with suppress(ValueError):
        when = parse_moment(record.get(":created_at", ""))
    return [
        Claim(
            id=_own_id(person, shared) or entry.name,
            student=person.get(":name") or person.get(":email") or entry.name,
            part=Part("", entry),
            submitted=when,
        )
        for person in record.get(":submitters", [])
    ]


def _own_id(person: dict[str, str], shared: Collection[str]) -> str | None:
    sid = person.get(":sid")
    return sid if sid and sid not in shared else person.get(":email")


_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
install() {{
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"
}}
python3 -c 'import ensurepip' 2>/dev/null || install python3-venv
for package in {packages}; do
  dpkg -s "$package" >/dev/null 2>&1 || install "$package" ||
    echo "Could not install $package. Carrying on, in case the image has its like." >&2
done
python3 -m venv venv
venv/bin/python -m pip install --quiet ./{wheel}
{get_python}\
# Builds the compiler's helper files into the image, and stops here if grading cannot work.
GRADE_CACHE_DIR="$PWD/cache" venv/bin/grade doctor
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p results
# Programs run as another user. This keeps them out even where the kernel has no Landlock.
chmod 700 source results submission
chmod -f 600 submission_metadata.json || true
export GRADE_CACHE_DIR="$PWD/source/cache"
{choose_python}\
{find_tools}\
status=0
source/venv/bin/grade submission --one --assignment {name} --out source/out --no-cache || status=$?
# With no results.json, Gradescope reports a failure of the autograder rather than a zero.
[ "$status" -eq 0 ] || exit "$status"
source/venv/bin/grade export gradescope --results source/out --output results/results.json
"""
# Not under source/, which programs cannot enter.
_FETCHED_PYTHONS = 'export UV_PYTHON_INSTALL_DIR="${UV_PYTHON_INSTALL_DIR:-/opt/grade-python}"\n'
_AT_LEAST_THE_STAFFS_PYTHON = """\
# The assignment names no Python. An older one than its staff's would fail programs that they pass.
{venv}/bin/python -c 'import sys; sys.exit(sys.version_info < {numbers})' ||
  export GRADE_PYTHON={version}
"""
_GET_PYTHON = """\
wanted={wanted}
find_python() {{ venv/bin/python -m grader._languages.python.interpreters "$wanted"; }}
if [ -n "$wanted" ] && ! find_python; then
  if ! {{ venv/bin/python -m pip install --quiet uv &&
    venv/bin/uv python install --no-bin "$wanted"; }}; then
    echo "This image has no Python $wanted, and uv could not fetch it. Choose a base image" >&2
    echo "that has it, or another version under 'python' in assignment.yaml." >&2
    exit 1
  fi
  # Programs cannot write bytecode, and would be charged for compiling the standard library.
  "$(find_python)" -m compileall -qq "$UV_PYTHON_INSTALL_DIR"/*/lib || true
  chmod -R a+rX "$UV_PYTHON_INSTALL_DIR"
fi
"""


def _python_steps(settings: Settings) -> tuple[str, str]:
    """What each script does so that programs get the right Python: to set up, and to run."""
    if settings.language != "python" and not settings.sets_up_python:
        return "", ""
    if settings.python:
        return _FETCHED_PYTHONS + _GET_PYTHON.format(wanted=settings.python), _FETCHED_PYTHONS
    version = minor_version(default_version() or own_interpreter().version)
    choose = partial(
        _AT_LEAST_THE_STAFFS_PYTHON.format, version=version, numbers=as_numbers(version)
    )
    return (
        _FETCHED_PYTHONS + choose(venv="venv") + _GET_PYTHON.format(wanted="${GRADE_PYTHON:-}"),
        _FETCHED_PYTHONS + choose(venv="source/venv"),
    )


def autograder_zip(assignment: Assignment) -> bytes:
    wheel, content = build_wheel(assignment, with_hidden=True)
    packages = " ".join(own_language(assignment.settings).debian_packages)
    get_python, choose_python = _python_steps(assignment.settings)
    get_tools, find_tools = autograder_steps(assignment)
    setup = _SETUP.format(wheel=wheel, packages=packages, get_python=get_python) + get_tools
    run = _RUN.format(name=assignment.name, choose_python=choose_python, find_tools=find_tools)
    return zipped({"setup.sh": setup.encode(), "run_autograder": run.encode(), wheel: content})


def results_json(results: Results) -> str:
    """Gradescope's results.json, for the one submission in the results."""
    (assignment,), (result,) = results.assignments, results.submissions
    if result.status is Status.HARNESS_ERROR:
        raise InputError(f"There is no score to export. Grade it again. {result.problem}")
    tests = [
        {
            "name": f"{group.name}: {group.title}",
            "score": own.score,
            "max_score": group.points,
            "output": f"{own.passed} of {own.cases} cases pass",
        }
        for group, own in zip(assignment.groups, result.groups.values(), strict=True)
    ]
    tests += [
        {"name": f"Slip {number}", "score": -slip.fee, "max_score": 0, "status": "failed"}
        for number, slip in enumerate(result.slips, 1)
    ]
    tests += [
        {
            "name": "For staff to check by eye",
            "status": "failed",
            "output": flag_sentence(flag),
            "visibility": "hidden",
        }
        for flag in undecided(result)
    ]
    reply = {
        "score": result.current_score,  # hand marks are Gradescope's own to add
        "output": Feedback(assignment).plain_text(result),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"sandbox": results.sandbox},
        "tests": tests,
    }
    return json.dumps(reply, indent=2) + "\n"
