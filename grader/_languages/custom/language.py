"""A language that is only data: suffixes, a build command and a run command."""

import dataclasses
import posixpath
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from types import MappingProxyType

from msgspec.structs import replace

from grader._base.errors import HarnessError
from grader._course.settings import CustomLanguage
from grader._languages.compiler import SOURCE_FOLDER, Compiler, Toolchain, first_messages, prefix_of
from grader._languages.custom.command_line import CommandLine, located
from grader._languages.language import InstalledProgram, limited
from grader._languages.one_folder import RunsInOneFolder, less_data
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._languages.source_text import Literal
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript

_RUNTIME_THREADS = 24
_COULD_NOT_START = (126, 127)
_IN_FOLDER = ("/bin/sh", "-c", 'cd "$0" && exec "$@"')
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

    def find_toolchain(self) -> Toolchain | None:
        if not all(map(shutil.which, self._tools)):
            return None
        paths = [Path(located(tool)) for tool in self._tools or ["sh"]]
        prefixes = tuple(prefix_of(each) for path in paths for each in (path, path.resolve()))
        return Toolchain(paths[-1], prefixes, f"{self.label} ({paths[-1].resolve().name})")

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """There are none, but a tool that cannot start here would fail every student."""
        for tool in self._tools:
            said = compiler.run(located(tool), "--version", limits_address_space=False)
            if said.crash or said.exit_status in _COULD_NOT_START:
                raise HarnessError(f"{tool} does not start in the sandbox: {first_messages(said)}")
        return {}

    def entries(self, sources: Mapping[str, str]) -> list[str]:
        """With no knowledge of the language, any file might be the one. The cases choose."""
        return list(sources)

    def literals(self, sources: Mapping[str, str]) -> Iterable[Literal]:
        """How it quotes text is not known."""
        return ()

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
            files=less_data(compiler.products(SOURCE_FOLDER), project, start),
            sources=tuple(dict.fromkeys([entry, *project.sources])),
            warnings=said if re.search(r"(?i)(?<![\w-])warning\b", said) else "",
        )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        program = installed.program
        argv = self._run.filled(installed.folder, program.target, program.entry, program.sources)
        if argv[0].startswith("."):  # a shell tells the student if the build made no such file
            argv = ["/bin/sh", "-c", 'exec "$@"', "sh", *argv]
        # Runtimes reserve far more memory than they use, and have threads of their own.
        return dataclasses.replace(
            limited(argv, invocation),
            processes=invocation.limits.processes + _RUNTIME_THREADS,
            limits_address_space=False,
        )

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        if not self._crash_pattern or transcript.exit_status <= 0:
            return transcript
        found = re.search(self._crash_pattern, transcript.text, re.MULTILINE)
        if not found:
            return transcript
        name = (found[found.lastindex or 0] or "").strip()[:80]
        return replace(transcript, stop=Stop.CRASHED, crash=Crash(exception=name or "an exception"))


def _project_folder(project: Project, entry: str) -> str:
    """Where a student would build and run it: beside its Makefile, or above all its sources."""
    with_build_file = {
        posixpath.dirname(path)
        for path in project.data
        if _BUILD_FILE.fullmatch(posixpath.basename(path))
    }
    above = (str(folder).removesuffix(".") for folder in PurePosixPath(entry).parents)
    of_sources = posixpath.commonpath([posixpath.dirname(path) for path in project.sources])
    return next((folder for folder in above if folder in with_build_file), of_sources)
