"""What a language must provide, and what building gives."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._sandbox.batch import Finished, run_to_end
from grader._sandbox.box import Command, Sandbox
from grader._sandbox.watchdog import Breach
from grader._suite.settings import Limits

SUPPORT = Path(__file__).parent / "support"
OUTPUT_FOLDER = "out"
CRASH_MARK = re.compile(rb"\n\[crashed at([ 0-9a-f]*)\]\n")  # printed by support/runtime.cpp
COMPILE_SECONDS = 30
COMPILE_MEMORY_MB = 1536


@dataclass(frozen=True)
class Toolchain:
    compiler: Path
    prefixes: tuple[Path, ...]  # what a sandbox must see for it to work
    version: str

    @property
    def fingerprint(self) -> str:
        status = self.compiler.stat()
        return digest(str(self.compiler), self.version, status.st_size, status.st_mtime_ns)


class Program(Struct, frozen=True, kw_only=True):
    entry: str  # the student's file that holds main
    target: str  # what the language needs to start it
    files: dict[str, bytes]
    sources: tuple[str, ...]
    classes: tuple[str, ...] = ()  # the top-level types that it can reach
    calls: tuple[str, ...] | None = None  # such as `char[][] load`, as the compiler resolved them
    renamed: dict[str, str] = {}  # file names as built, to names as handed in
    can_stay_warm: bool = False
    repairs: tuple[str, ...] = ()
    warnings: str = ""


class BuildFailure(Struct, frozen=True):
    entry: str
    errors: str


@dataclass(frozen=True)
class Workshop:
    """A sandbox with a toolchain in it."""

    box: Sandbox
    toolchain: Toolchain
    tools: Path  # what the language's `make_tools` made
    alone: bool = False

    def run(self, *argv: object, limits_address_space: bool = True) -> Finished:
        command = Command(
            argv=[str(word) for word in argv],
            cpu_seconds=COMPILE_SECONDS,
            wall_seconds=10,
            memory_mb=COMPILE_MEMORY_MB,
            processes=128,
            limits_address_space=limits_address_space,
            environment={"PATH": f"{self.toolchain.compiler.parent}:/usr/bin:/bin"},
        )
        finished = run_to_end(self.box, command, alone=self.alone)
        if finished.breach is None and finished.code == -9:
            raise HarnessError("the compiler was killed from outside")
        if not finished.ok and "No space left on device" in finished.output:
            self.box.require_host_space()
        return finished

    def lay(self, sources: Mapping[str, str]) -> None:
        files = {f"src/{name}": text.encode(errors="replace") for name, text in sources.items()}
        self.box.reset({**files, f"{OUTPUT_FOLDER}/.keep": b""})

    def products(self) -> dict[str, bytes]:
        files = self.box.collect(OUTPUT_FOLDER)
        files.pop(".keep", None)
        return files


@dataclass(frozen=True, kw_only=True)
class Language:
    name: str
    label: str
    suffixes: tuple[str, ...]
    how_to_get: str
    echo_program: Mapping[str, str]  # reads a line and prints it: the proof that all works
    startup_cpu_seconds: float = 0.02
    find_toolchain: Callable[[], Toolchain | None]
    make_tools: Callable[[Workshop], dict[str, bytes]] | None = None
    """Files that every build or run can use, made once per toolchain."""
    entries: Callable[[Mapping[str, str]], list[str]]
    """The files that could start the program."""
    build: Callable[[Workshop, Mapping[str, str], str], Program | BuildFailure]
    command: Callable[[Workshop, Program, Path, Limits, Sequence[str]], Command]
    """How to run a program whose files are in a folder, with these arguments."""
    crash: Callable[[Program, str, int], str | None]
    """What its last output and exit code say killed it, if anything did."""
    locate_crash: Callable[[Workshop, Program, Path, str], str] | None = None
    """' at FILE:LINE' for a death by signal, from the addresses in its crash mark."""


def limited(argv: Sequence[object], limits: Limits, **environment: str) -> Command:
    return Command(
        argv=[str(word) for word in argv],
        cpu_seconds=limits.cpu_seconds,
        wall_seconds=limits.wall_seconds,
        memory_mb=limits.memory_mb,
        processes=limits.processes,
        environment=environment,
    )


def first_messages(finished: Finished, most_lines: int = 24) -> str:
    """The start of a compiler's output, with paths as the student knows them."""
    lines = re.sub(r"(?<![\w/.-])src/", "", finished.output).strip().split("\n")
    shown = [line if len(line) < 300 else line[:300] + "…" for line in lines[:most_lines]]
    if len(lines) > most_lines:
        shown.append("…")
    if finished.breach and finished.breach is not Breach.OUTPUT:
        shown.append(f"The compiler was stopped at its {finished.breach.value} limit.")
    return "\n".join(shown).strip()


def prefix_of(executable: Path) -> Path:
    """The installation that a program belongs to. Under conda, that is the whole environment."""
    conda = (folder for folder in executable.parents if (folder / "conda-meta").is_dir())
    return next(conda, executable.parent.parent)
