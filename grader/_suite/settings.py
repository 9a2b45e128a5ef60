"""The schema of assignment.yaml."""

import re
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT = 1
Seconds = Annotated[float, Meta(gt=0, le=3600)]
Percent = Annotated[float, Meta(ge=0, le=100)]


def _check_patterns(*patterns: str) -> None:
    for pattern in patterns:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"the pattern '{pattern}' is not valid: {error}.") from error


class Limits(Struct, frozen=True):
    """For one case."""

    cpu_seconds: Seconds = 2
    wall_seconds: Seconds = 6  # between one typed line and the next read
    memory_mb: Annotated[int, Meta(ge=64, le=1 << 20)] = 512
    processes: Annotated[int, Meta(ge=4, le=4096)] = 32
    output_kb: Annotated[int, Meta(ge=1, le=1 << 16)] = 256
    disk_mb: Annotated[int, Meta(ge=16, le=1 << 16)] = 64


class Rule(Struct, frozen=True):
    """A demand on the source's structure."""

    id: str
    title: str
    check: Literal["method returns", "constructed once in main"]
    type: str


class Group(Struct, frozen=True):
    name: Annotated[str, Meta(pattern=r"^[\w-]+$")]
    points: Annotated[float, Meta(ge=0)]
    title: str = ""
    rules: tuple[Rule, ...] = ()


class Hint(Struct, frozen=True):
    """Advice for a failure whose first difference matches every pattern given."""

    say: str
    expected: str = ""
    actual: str = ""
    after: str = ""  # what the program printed earlier in the same turn

    def __post_init__(self) -> None:
        _check_patterns(self.expected, self.actual, self.after)


class Reference(Struct, frozen=True):
    solution: str = ""  # a folder or file, relative to assignment.yaml
    package: Annotated[str, Meta(pattern=r"^[\w.]*$")] = ""

    def __post_init__(self) -> None:
        if bool(self.solution) == bool(self.package):
            raise ValueError("give the reference either a 'solution' or a 'package'.")


class LatePolicy(Struct, frozen=True):
    percent_per_day: Percent
    due: datetime | None = None
    max_percent: Percent = 100
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0


class InputFile(Struct, frozen=True):
    key: Annotated[str, Meta(pattern=r"^\w+$")] = "input"  # what cases call the file's text
    name: str = "input.txt"

    def __post_init__(self) -> None:
        if self.key in ("id", "title", "file", "files", "seed", "stdin", "expected", "ends"):
            raise ValueError(f"cases use '{self.key}' for something else. Choose another key.")


class Settings(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: Annotated[str, Meta(pattern=r"^\w[\w-]*$")]
    title: str = ""
    language: str
    arguments: tuple[str, ...] = ()
    input_file: InputFile = InputFile()
    groups: tuple[Group, ...]
    near_miss_share: Annotated[float, Meta(ge=0, le=1)] = 0.5
    answer_pattern: str = ""  # what a prompt or other free text may not hold
    flag_conversions_of: str = ""
    limits: Limits = Limits()
    late: LatePolicy | None = None
    hints: tuple[Hint, ...] = ()
    reference: Reference | None = None

    def __post_init__(self) -> None:
        _check_patterns(self.answer_pattern)
        names = [group.name for group in self.groups]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"two groups are called '{repeated}'. Rename one.")
