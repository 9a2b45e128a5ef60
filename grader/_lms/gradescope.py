"""Gradescope: its download, an autograder for it, and the results that it gives back.

A download has `submission_<id>/` folders, and a YAML file that says whose they are.
"""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from grader._base.dates import parse_moment
from grader._base.errors import InputError
from grader._base.yaml_schema import TextLoader
from grader._course.assignment import Assignment
from grader._intake.submission import Part
from grader._languages.registry import own_language
from grader._lms.claims import Claim, peek
from grader._marking.results import Results
from grader._marking.run import Status
from grader._reports.feedback import Feedback
from grader._reports.wheel import build_wheel, zipped


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    index = next((entry for entry in entries if entry.name == "submission_metadata.yml"), None)
    if index is None:
        return {}
    # Some exports end the YAML document half-way.
    text = re.sub(r"(?m)^(\.\.\.|---)[ \t]*$", "", peek(index, 1 << 30))
    claims: dict[Path, list[Claim]] = {index: []}
    try:
        records = yaml.load(text, TextLoader)
        for entry in entries:
            if found := _claims(entry, records.get(entry.name, {})):
                claims[entry] = found
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise InputError(
            f"{index.name} is damaged, so nobody can be identified. Export it again."
        ) from error
    return claims


def _claims(entry: Path, record: dict[str, Any]) -> list[Claim]:
    when = None
    with suppress(ValueError):
        when = parse_moment(record.get(":created_at", ""))
    return [
        Claim(
            id=person.get(":sid") or person.get(":email") or entry.name,
            student=person.get(":name") or person.get(":email") or entry.name,
            part=Part("", entry),
            submitted=when,
        )
        for person in record.get(":submitters", [])
    ]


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
status=0
source/venv/bin/grade submission --one --assignment {name} --out source/out --no-cache || status=$?
# With no results.json, Gradescope reports a failure of the autograder rather than a zero.
[ "$status" -eq 0 ] || exit "$status"
source/venv/bin/grade export gradescope --results source/out --output results/results.json
"""


def autograder_zip(assignment: Assignment) -> bytes:
    wheel, content = build_wheel(assignment, with_hidden=True)
    packages = " ".join(own_language(assignment.settings).debian_packages)
    setup = _SETUP.format(wheel=wheel, packages=packages)
    run = _RUN.format(name=assignment.name)
    return zipped({"setup.sh": setup.encode(), "run_autograder": run.encode(), wheel: content})


def results_json(results: Results) -> str:
    """For the one submission in the results."""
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
