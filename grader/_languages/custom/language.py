"""A language that is only data: suffixes, a build command and a run command."""

import dataclasses
import posixpath
import re
import shutil
import signal
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from types import MappingProxyType

from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import HarnessError
from grader._course.settings import CustomLanguage
from grader._languages.compiler import SOURCE_FOLDER, Compiler, Toolchain, first_messages, prefix_of
from grader._languages.custom.command_line import CommandLine, located
from grader._languages.language import InstalledProgram, limited
from grader._languages.one_folder import RunsInOneFolder, without_data_files
from grader._languages.program import Build, BuildFailure, Program
from grader._languages.project import Project, is_named_main
from grader._languages.source_text import Literal
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript

_RUNTIME_THREADS = 24
_COULD_NOT_START = (126, 127)
_IN_FOLDER = ("/bin/sh", "-c", 'cd "$0" && exec "$@"')
_BY_A_SHELL = 128  # what it adds to the number of a signal, to give a status
_CRASHES = (signal.SIGSEGV, signal.SIGABRT, signal.SIGFPE, signal.SIGBUS, signal.SIGILL)
# As compilers write one: `warning: `, `warning[E1]: ` or `warning CS0168: `.
_WARNING = re.compile(r"(?i)(?<![\w-])warning ?(\[.*?\]|\(.*?\)|[a-z]+\d+)?:")
_BUILD_FILE = re.compile(r"(?i)(gnu)?makefile|cmakelists\.txt|cargo\.toml|go\.mod|package\.json")


class Custom(RunsInOneFolder):
    echo_program: Mapping[str, str] = MappingProxyType({})

    def __init__(self, described: CustomLanguage) -> None:
        super().__init__()
        self.name = self.label = described.name
        self.suffixes = described.plain_suffixes
        self.debian_packages = described.packages
        self._build, self._run = CommandLine(described.build), CommandLine(described.run)
        self._crash_pattern = described.crash
        self._tools = [*self._build.tools, *self._run.tools]
        self.how_to_get = f"Install {' and '.join(dict.fromkeys(self._tools))}, or add it to PATH."
        if described.echo:
            self.echo_program = {f"Main{self.suffixes[0]}": described.echo}

    @property
    def toolchain_key(self) -> str:
        return f"{self.name}-{digest(self._tools)[:8]}"

    def find_toolchain(self) -> Toolchain | None:
        if not all(map(shutil.which, self._tools)):
            return None
        paths = [Path(located(tool)) for tool in self._tools or ["sh"]]
        prefixes = tuple(prefix_of(each) for path in paths for each in (path, path.resolve()))
        return Toolchain(paths[-1], prefixes, f"{self.label} ({paths[-1].resolve().name})")

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """Make none, but check that each tool starts, or every student would fail."""
        for tool in self._tools:
            said = compiler.run(located(tool), "--version", limits_address_space=False)
            has_failed = not said.succeeded and _tells_its_version(located(tool))
            if has_failed or said.crash or said.exit_status in _COULD_NOT_START:
                raise HarnessError(f"{tool} does not start in the sandbox: {first_messages(said)}")
        return {}

    def starts_by_its_name(self) -> bool:
        return self._run.uses("main")

    def entries(self, sources: Mapping[str, str]) -> list[str]:
        """With no knowledge of the language, any file might be the one. The cases choose."""
        return list(sources)

    def literals(self, sources: Mapping[str, str]) -> Iterable[Literal]:
        """None, as it is not known how the language quotes text."""
        return ()

    def build_all(self, compiler: Compiler, project: Project) -> Build:
        """Where no command names a main file, all the files of a project are one program."""
        if project.fixed_entries or any(c.uses("main", "name") for c in (self._build, self._run)):
            return super().build_all(compiler, project)
        likeliest_last = sorted(
            project.sources, key=lambda path: (is_named_main(path), project.weight_of(path))
        )
        one_each = {(_project_folder(project, p), project.home_of(p)): p for p in likeliest_last}
        entries = tuple(one_each.values())
        return super().build_all(compiler, dataclasses.replace(project, fixed_entries=entries))

    def build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure:
        compiler.lay_out(project.sources, project.data)
        said, start = "", _project_folder(project, entry)
        if self._build.words:
            root = compiler.sandbox.work / SOURCE_FOLDER
            argv = self._build.filled(root, start, entry, project.sources)
            built = compiler.run(*_IN_FOLDER, root / start, *argv, limits_address_space=False)
            said = first_messages(built, built.text.replace(f"{root}/", ""))
            if not built.succeeded:
                return BuildFailure(entry, said or "The build failed, and said nothing.")
        return Program(
            entry=entry,
            target=start,
            files=without_data_files(compiler.products(SOURCE_FOLDER), project, start),
            sources=tuple(dict.fromkeys([entry, *project.sources])),
            warnings=said if _WARNING.search(said) else "",
        )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        program = installed.program
        argv = self._run.filled(installed.folder, program.target, program.entry, program.sources)
        if not (self._run.script or self._run.tools):
            # A shell tells the student if the build made no such file.
            argv = ["/bin/sh", "-c", 'exec "$@"', "sh", *argv]
        # Runtimes reserve far more memory than they use, and have threads of their own.
        return dataclasses.replace(
            limited(argv, invocation),
            processes=invocation.limits.processes + _RUNTIME_THREADS,
            limits_address_space=False,
        )

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        number = transcript.exit_status - _BY_A_SHELL
        if self._run.script and number in _CRASHES:
            crash = Crash(signal=signal.Signals(number).name)
            return replace(transcript, stop=Stop.CRASHED, exit_status=-number, crash=crash)
        if not self._crash_pattern or transcript.exit_status <= 0:
            return transcript
        found = re.search(self._crash_pattern, transcript.text, re.MULTILINE)
        if not found:
            return transcript
        name = (found[found.lastindex or 0] or "").strip()[:80]
        return replace(transcript, stop=Stop.CRASHED, crash=Crash(exception=name or "an exception"))


def _project_folder(project: Project, entry: str) -> str:
    """Where a student would build and run it: beside its Makefile, or above all its sources."""
    build_files = {
        posixpath.dirname(path): data
        for path, data in project.data.items()
        if _BUILD_FILE.fullmatch(posixpath.basename(path))
    }
    above = (str(folder).removesuffix(".") for folder in PurePosixPath(entry).parents)
    of_sources = posixpath.commonpath([posixpath.dirname(path) for path in project.sources])
    start, *outer = [folder for folder in above if folder in build_files] or [of_sources]
    for folder in outer:
        # One that speaks of the inner folder builds it as a part, as with `make -C src`.
        part = PurePosixPath(start).relative_to(folder).parts[0].encode()
        if re.search(rb"(?m)^[^#\n]*(?<!\w)%b(?!\w)" % re.escape(part), build_files[folder]):
            start = folder
    return start


def _tells_its_version(tool: str) -> bool:
    """Whether `--version` works outside the sandbox. Some tools have no such option."""
    try:
        said = subprocess.run([tool, "--version"], input=b"", capture_output=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return said.returncode == 0
