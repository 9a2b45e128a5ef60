"""The schema of assignment.yaml.

Defaults are left out when settings are encoded, so that a new key changes no suite's fingerprint.
"""

import re
import shlex
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from grader._base.errors import nearest
from grader._base.text import WESTERN
from grader._course.rules import Rule

FORMAT = 3
BUILT_IN_LANGUAGES = ("java", "cpp", "c", "python")
SANITIZED_LANGUAGES = ("c", "cpp")
Words = str | tuple[str, ...]  # a list, or one line that is split as a shell would
Tolerance = Annotated[float, Meta(ge=0)]
Seconds = Annotated[float, Meta(gt=0, le=3600)]
Percent = Annotated[float, Meta(ge=0, le=100)]
_MemoryMB = Annotated[int, Meta(ge=64, le=1 << 20)]
_Processes = Annotated[int, Meta(ge=4, le=4096)]
_OutputKB = Annotated[int, Meta(ge=1, le=1 << 16)]
_DiskMB = Annotated[int, Meta(ge=16, le=1 << 16)]
_StackMB = Annotated[int, Meta(ge=1, le=1 << 14)]


def _check_patterns(*patterns: str) -> None:
    for pattern in patterns:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"the pattern '{pattern}' is not valid: {error}.") from error


def _check_encoding(name: str) -> None:
    advice = "Give the one that students' editors save in, such as cp1250, cp1251, gbk or cp932."
    sample = b"print(1 + 2);\n"
    try:
        keeps_ascii = (sample + b"\xff").decode(name, "replace").startswith(sample.decode())
    except (LookupError, ValueError) as error:
        raise ValueError(f"the encoding '{name}' is not known. {advice}") from error
    if not keeps_ascii:
        raise ValueError(
            f"the encoding '{name}' cannot be set: UTF-16 and UTF-32 are recognised without it, "
            f"and any other must agree with ASCII. {advice}"
        )


def as_words(words: Words) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(words)) if isinstance(words, str) else words
    except ValueError as error:
        raise ValueError(f"a quote is not closed in: {words}") from error


class Compare(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How output is compared. A key that a group leaves out is the assignment's."""

    by: Literal["lines", "tokens", "bytes"] | None = None
    tolerance: Tolerance | None = None  # absolute or relative, whichever is kinder
    absolute_tolerance: Tolerance | None = None
    relative_tolerance: Tolerance | None = None
    letter_case: Literal["exact", "ignored"] | None = None
    prompts: Literal["exact", "any"] | None = None
    stderr: Literal["output", "ignored"] | None = None
    checker: str | None = None  # a file or folder, relative to assignment.yaml

    def over(self, below: "Compare") -> "Compare":
        given = {key: value for key, value in structs.asdict(self).items() if value is not None}
        return structs.replace(below, **given)

    @property
    def has_tolerance(self) -> bool:
        return (self.tolerance, self.absolute_tolerance, self.relative_tolerance) != (None,) * 3

    @property
    def tolerances(self) -> tuple[float, float]:
        """The absolute tolerance and the relative one."""
        own = (self.absolute_tolerance, self.relative_tolerance)
        absolute, relative = ((self.tolerance or 0) if each is None else each for each in own)
        return absolute, relative

    def problem(self, *, piped: bool) -> str | None:
        """Why these keys cannot go together, if they cannot."""
        if self.by == "bytes" and not piped:
            return "`by: bytes` needs `input: piped`, as a dialogue is written line by line."
        if self.by == "bytes" and (self.has_tolerance or self.letter_case == "ignored"):
            return "`by: bytes` allows no tolerance and no other letter case. Use `by: tokens`."
        if self.prompts == "any" and (piped or self.by == "tokens" or self.checker):
            return "`prompts: any` needs typed input that is compared by lines."
        return None


class CustomLanguage(Struct, frozen=True, kw_only=True):
    """A language that grade does not know by itself."""

    name: Annotated[str, Meta(pattern=r"^\w[\w +#.-]*$")]
    suffixes: tuple[Annotated[str, Meta(pattern=r"^\*?\.?\w+$")], ...]
    build: Words = ()
    run: Words
    crash: str = ""  # a pattern for what an uncaught exception prints
    echo: str = ""  # a program that reads a line and prints it, to prove the toolchain
    packages: tuple[Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9+.-]*$")], ...] = ()

    def __post_init__(self) -> None:
        _check_patterns(self.crash)
        if not (self.suffixes and as_words(self.run)):
            raise ValueError("a language needs 'suffixes' and a 'run' command. Give both.")
        if self.name.lower() in BUILT_IN_LANGUAGES:
            raise ValueError(f"'{self.name}' is built in. Give this language another name.")
        commands = " ".join((*as_words(self.build), *as_words(self.run)))
        if odd := re.search(r"(?<!\$)\{(?!(main|sources|folder|name)\})\w+\}", commands):
            raise ValueError(f"{odd[0]} is not one of {{main}}, {{sources}}, {{folder}}, {{name}}.")

    @property
    def plain_suffixes(self) -> tuple[str, ...]:
        return tuple(f".{suffix.lstrip('*.').lower()}" for suffix in self.suffixes)


class Limits(Struct, frozen=True, omit_defaults=True):
    """What a program may use in one case."""

    cpu_seconds: Seconds = 2
    wall_seconds: Seconds = 6  # between one typed line and the next read
    memory_mb: _MemoryMB = 512
    processes: _Processes = 32
    output_kb: _OutputKB = 256
    disk_mb: _DiskMB = 64
    stack_mb: _StackMB = 8


class GroupLimits(Struct, frozen=True, omit_defaults=True):
    """A group's own limits. A key that it leaves out is the assignment's."""

    cpu_seconds: Seconds | None = None
    wall_seconds: Seconds | None = None
    memory_mb: _MemoryMB | None = None
    processes: _Processes | None = None
    output_kb: _OutputKB | None = None
    disk_mb: _DiskMB | None = None
    stack_mb: _StackMB | None = None

    def over(self, below: Limits) -> Limits:
        given = {key: value for key, value in structs.asdict(self).items() if value is not None}
        return structs.replace(below, **given)


class Needs(Struct, frozen=True):
    """A group's points count in full once other groups have earned this share of theirs."""

    share: Annotated[float, Meta(gt=0, le=1)] = 1
    groups: tuple[str, ...] = ()  # by default, all the other groups of cases or unit tests


class SlipFees(Struct, frozen=True):
    """The points that one slip costs, and the most that all of them can."""

    fee: Annotated[float, Meta(ge=0.01)]
    max_fees: Annotated[float, Meta(ge=0.01)]


class Group(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(pattern=r"^[\w-]+$")]
    points: Annotated[float, Meta(ge=0)]
    title: str = ""
    rules: tuple[Rule, ...] = ()
    compare: Compare = Compare()
    limits: GroupLimits | None = None
    needs: Needs | None = None
    unit_tests: tuple[str, ...] = ()  # files or folders, relative to assignment.yaml
    memory: tuple[str, ...] = ()  # the groups whose cases must be free of memory errors
    must_free: Literal["lost", "all"] = "lost"  # for `memory`; "all" includes what globals hold
    command: Words = ()
    command_files: tuple[str, ...] = ()  # what it needs, besides the files that it names

    def __post_init__(self) -> None:
        if not as_words(self.command) and (self.command or self.command_files):
            raise ValueError(f"'{self.name}' has no 'command' to run. Give one.")
        if len(keys := self.keys_for_tests) > 1:
            raise ValueError(
                f"'{self.name}' has both '{keys[0]}' and '{keys[1]}'. Give each a group of its own."
            )

    @property
    def keys_for_tests(self) -> list[str]:
        """The keys that give it tests of another kind, in place of cases."""
        return [key for key in ("rules", "unit_tests", "memory", "command") if getattr(self, key)]

    @property
    def holds_cases(self) -> bool:
        return not self.keys_for_tests


class RubricItem(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[\w-]+$")]
    points: float
    say: str


class RubricGroup(Struct, frozen=True):
    """Points that a TA gives by hand, on top of the automatic ones."""

    name: Annotated[str, Meta(pattern=r"^[\w-]+$")]
    points: Annotated[float, Meta(gt=0)]
    title: str = ""
    items: tuple[RubricItem, ...] = ()
    start: Annotated[float, Meta(ge=0)] | None = None

    def __post_init__(self) -> None:
        if len({item.id for item in self.items}) < len(self.items):
            raise ValueError(f"two items of '{self.name}' have one id. Rename one.")
        if (self.start or 0) > self.points:
            raise ValueError(f"'{self.name}' starts above its points. Lower 'start'.")

    @property
    def starts_at(self) -> float:
        """With no `start`, items take points from the maximum, unless they only give points."""
        if self.start is not None:
            return self.start
        values = [item.points for item in self.items]
        return 0 if values and min(values) >= 0 and max(values) > 0 else self.points


class Hint(Struct, frozen=True):
    """Advice for a mistake, if in each of its cases the first difference fits all that is given."""

    say: str
    expected: str = ""
    actual: str = ""
    after: str = ""  # what the program printed earlier in the same turn
    off_by: int | None = None  # each number that differs is the expected one plus this
    fails_all: str = ""  # a trait: the mistake shows in every case that has it
    true_of: tuple[str, ...] = ()  # the only faults and wrong solutions that `audit` lets it reach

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


class Settings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int = 1
    name: Annotated[str, Meta(pattern=r"^\w[\w-]*$")]
    title: str = ""
    language: str | CustomLanguage
    main: str = ""  # the file that starts the program, where staff fix it
    replaceable: tuple[str, ...] = ()  # files in provided/ that give way to a student's own
    standard: Annotated[str, Meta(pattern=r"^[\w+:]*$")] = ""
    compiler_flags: Words = ()
    linker_flags: Words = ()
    jdk: Annotated[int, Meta(ge=11, le=99)] | None = None
    python: str = ""  # a version, such as 3.12
    packages: tuple[str, ...] = ()  # for pip
    encoding: str = WESTERN  # of source files that are not Unicode
    input: Literal["typed", "piped"] = "typed"
    interactor: str = ""  # a program that plays the other side of each case, and judges it
    compare: Compare = Compare()
    arguments: tuple[str, ...] = ()
    input_file: InputFile = InputFile()
    groups: tuple[Group, ...]
    rubric: tuple[RubricGroup, ...] = ()
    near_miss_share: Annotated[float, Meta(ge=0, le=1)] = 0.5
    slips: SlipFees | None = None  # without it, a slip fails every case that it shows in
    fixed_answer_share: Annotated[float, Meta(ge=0, le=1)] = 1
    answer_pattern: str = ""  # what a prompt or other free text may not hold
    flag_conversions_of: str = ""
    limits: Limits = Limits()
    late: LatePolicy | None = None
    show_hidden: bool = False  # in feedback, once the assignment is due
    hints: tuple[Hint, ...] = ()
    reference: Reference | None = None
    generator: str = ""  # a program that prints an input, given a seed and a group
    validator: str = ""  # a program that says whether an input is allowed

    def __post_init__(self) -> None:
        _check_patterns(self.answer_pattern)
        _check_encoding(self.encoding)
        as_words(self.compiler_flags)
        as_words(self.linker_flags)
        names = [group.name for group in self.groups]
        every = names + [group.name for group in self.rubric]
        if repeated := next((name for name in every if every.count(name) > 1), None):
            raise ValueError(f"two groups are called '{repeated}'. Rename one.")
        for group in self.groups:
            others = [name for name in names if name != group.name]
            for needed in set(group.needs.groups if group.needs else ()) - set(others):
                advice = nearest(needed, others)
                raise ValueError(
                    f"'{group.name}' needs '{needed}', which is no other group. {advice}"
                )

    @property
    def language_name(self) -> str:
        return self.language if isinstance(self.language, str) else self.language.name

    @property
    def sets_up_python(self) -> bool:
        return bool(self.python or self.packages)

    @property
    def is_piped(self) -> bool:
        return self.input == "piped"

    @property
    def has_plain_cases(self) -> bool:
        """Whether no case holds a dialogue."""
        return self.is_piped or bool(self.interactor)

    @property
    def has_unit_tests(self) -> bool:
        return any(group.unit_tests for group in self.groups)

    @property
    def rules(self) -> list[Rule]:
        return [rule for group in self.groups for rule in group.rules]

    def role_of(self, program: str) -> str:
        """What to call a judging program in a message: the interactor, or a checker."""
        return "interactor" if program == self.interactor else "checker"

    def without_staff_policy(self) -> "Settings":
        """The settings without those that apply after a run, and so are in no fingerprint."""
        return structs.replace(self, late=None, show_hidden=False, rubric=())

    def compare_in(self, group: str) -> Compare:
        own = next((each.compare for each in self.groups if each.name == group), Compare())
        return own.over(self.compare)

    def limits_in(self, group: str) -> Limits:
        own = next((each.limits for each in self.groups if each.name == group), None)
        return own.over(self.limits) if own else self.limits
