"""A language that is only data: suffixes, a build command and a run command."""

import dataclasses
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from types import MappingProxyType

from msgspec.structs import replace

from grader._base.errors import HarnessError
from grader._course.settings import CustomLanguage, as_words
from grader._languages.compiler import SOURCE_FOLDER, Compiler, Toolchain, first_messages, prefix_of
from grader._languages.language import InstalledProgram, Language, limited
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._languages.source_text import Literal
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript

_RUNTIME_THREADS = 24
_COULD_NOT_START = (126, 127)
_IN_SOURCE_FOLDER = ("/bin/sh", "-c", f'cd {SOURCE_FOLDER} && exec "$@"', "build")


class Custom(Language):
    any_file_can_start = True
    echo_program: Mapping[str, str] = MappingProxyType({})

    def __init__(self, described: CustomLanguage) -> None:
        super().__init__()
        self.name = self.label = described.name
        self.suffixes = described.plain_suffixes
        self.debian_packages = described.packages
        self._build, self._run = as_words(described.build), as_words(described.run)
        self._crash_pattern = described.crash
        self._tools = [w[0] for w in (self._build, self._run) if w and not w[0].startswith("{")]
        self.how_to_get = f"Install {' and '.join(dict.fromkeys(self._tools))}, or add it to PATH."
        if described.echo:
            self.echo_program = {f"Main{self.suffixes[0]}": described.echo}

    def find_toolchain(self) -> Toolchain | None:
        if not all(map(shutil.which, self._tools)):
            return None
        paths = [Path(_located(tool)) for tool in self._tools or ["sh"]]
        prefixes = tuple(prefix_of(each) for path in paths for each in (path, path.resolve()))
        return Toolchain(paths[-1], prefixes, f"{self.label} ({paths[-1].resolve().name})")

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """There are none, but a tool that cannot start here would fail every student."""
        for tool in self._tools:
            said = compiler.run(_located(tool), "--version", limits_address_space=False)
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
        warnings = ""
        if self._build:
            folder = compiler.sandbox.work / SOURCE_FOLDER
            argv = _filled(self._build, folder, entry, project.sources)
            built = compiler.run(*_IN_SOURCE_FOLDER, *argv, limits_address_space=False)
            warnings = first_messages(built, built.text.replace(f"{folder}/", ""))
            if not built.succeeded:
                return BuildFailure(entry, warnings or "The build failed, and said nothing.")
        return Program(
            entry=entry,
            target=entry,
            files=compiler.products(SOURCE_FOLDER),
            sources=tuple(dict.fromkeys([entry, *project.sources])),
            warnings=warnings,
        )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        program = installed.program
        argv = _filled(self._run, installed.folder, program.entry, program.sources)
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


def _located(tool: str) -> str:
    found = shutil.which(tool)
    # A sandbox sees an installation, but not always the link that PATH has to it.
    return str(Path(found).resolve()) if found else tool


def _filled(words: Sequence[str], folder: Path, entry: str, sources: Iterable[str]) -> list[str]:
    """A command with its placeholders replaced. Paths are whole, so none can pass for an option."""
    values = {"main": str(folder / entry), "folder": str(folder), "name": PurePosixPath(entry).stem}
    argv = []
    for word in words:
        if word == "{sources}":
            argv += [str(folder / path) for path in sources]
        else:
            argv.append(re.sub(r"\{(main|folder|name)\}", lambda found: values[found[1]], word))
    return [_located(argv[0]), *argv[1:]]
