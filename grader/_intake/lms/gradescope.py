"""Gradescope: `submission_<id>/` folders, and a YAML file that says whose they are."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from grader._base.errors import InputError
from grader._base.moments import parse_moment
from grader._base.yaml_schema import TextLoader
from grader._intake.lms.claims import Claim, peek
from grader._intake.submission import Part


def read(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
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
