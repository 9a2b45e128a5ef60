"""A toolchain, and running its programs in a sandbox."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._running.runner import Play
from grader._sandbox.pipes import run_on_pipes
from grader._sandbox.sandbox import Command, Sandbox
from grader._sandbox.transcript import Stop, Transcript

SOURCE_FOLDER, OUTPUT_FOLDER = "src", "out"
_CPU_SECONDS = 30
_MEMORY_MB = 1536


@dataclass(frozen=True)
class Toolchain:
    executable: Path  # the compiler or interpreter
    prefixes: tuple[Path, ...]  # what a sandbox must see for it to work
    version: str
    packages: Path | None = None  # Python's, in a folder that is named after what it holds

    @property
    def fingerprint(self) -> str:
        status = self.executable.stat()
        paths = str(self.executable), str(self.packages)
        return digest(paths, self.version, status.st_size, status.st_mtime_ns)


@dataclass(frozen=True)
class Compiler:
    """A toolchain in a sandbox."""

    sandbox: Sandbox
    toolchain: Toolchain
    tools: Path  # what the language's `make_tools` made
    shortcuts: bool = False  # such as a compiler that stays running, or precompiled headers
    play: Play | None = None  # for programs that are run here against an interactor

    def run(self, *argv: object, limits_address_space: bool = True) -> Transcript:
        command = Command(
            argv=[str(word) for word in argv],
            cpu_seconds=_CPU_SECONDS,
            wall_seconds=10,
            memory_mb=_MEMORY_MB,
            processes=128,
            limits_address_space=limits_address_space,
            environment={
                "PATH": f"{self.toolchain.executable.parent}:/usr/bin:/bin",
                "TMPDIR": str(self.sandbox.work),
            },
        )
        transcript = run_on_pipes(self.sandbox, command)
        if transcript.overloaded:
            raise HarnessError("the machine was too busy to finish compiling")
        if transcript.crash and transcript.crash.signal == "SIGKILL":
            raise HarnessError("the compiler was killed from outside")
        return transcript

    def find_tool(self, name: str) -> str | None:
        """The path of a tool such as `nm`, from beside the compiler or else from /usr/bin."""
        return shutil.which(name, path=f"{self.toolchain.executable.parent}:/usr/bin")

    def lay_out(
        self, sources: Mapping[str, str], others: Mapping[str, bytes] | None = None
    ) -> None:
        """Start afresh, with these files in the source folder and nothing in the output folder."""
        files = {**(others or {}), **{n: t.encode(errors="replace") for n, t in sources.items()}}
        laid = {f"{SOURCE_FOLDER}/{name}": data for name, data in files.items()}
        self.sandbox.reset({**laid, f"{OUTPUT_FOLDER}/.keep": b""})

    def products(self, folder: str = OUTPUT_FOLDER) -> dict[str, bytes]:
        files = self.sandbox.collect(folder)
        files.pop(f"{folder}/.keep", None)
        return {path.removeprefix(f"{folder}/"): data for path, data in files.items()}


def first_messages(transcript: Transcript, text: str | None = None, most_lines: int = 24) -> str:
    """The start of a compiler's output, or of `text`, with paths as the student knows them."""
    said = transcript.text if text is None else text
    lines = re.sub(rf"(?<![\w/.-]){SOURCE_FOLDER}/", "", said).strip().split("\n")
    shown = [line if len(line) < 300 else line[:300] + "…" for line in lines[:most_lines]]
    if len(lines) > most_lines:
        shown.append("…")
    if transcript.stop.is_limit and transcript.stop is not Stop.OUTPUT_LIMIT:
        shown.append(f"The compiler was stopped at its {transcript.stop.value} limit.")
    return "\n".join(shown).strip()


def prefix_of(executable: Path) -> Path:
    """The installation that a program belongs to. Under conda, that is the whole environment."""
    conda = (folder for folder in executable.parents if (folder / "conda-meta").is_dir())
    return next(conda, executable.parent.parent)
