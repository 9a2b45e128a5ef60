"""Scripts run as they do for a student: from one folder that holds their sources, the case's files
and whatever they write."""

import dataclasses
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader._base.files import KEEPS_A_FOLDER
from grader._languages.language import InstalledProgram, Language
from grader._languages.program import Program
from grader._languages.project import Project, overlaid
from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Transcript


class RunsInOneFolder(Language):
    """A program's `target` is the folder that it starts in."""

    any_file_can_start = True

    def starts_by_its_name(self) -> bool:
        """Whether the command names the main file, so that a copy of that can be started."""
        return True

    def process_runner(self, installed: InstalledProgram) -> ProcessRunner:
        program, sandbox = installed.program, installed.compiler.sandbox
        in_work = dataclasses.replace(installed, folder=sandbox.work)
        copies: dict[str, str] = {}  # the original of each

        def started(invocation: Invocation) -> Program:
            """The program, with its main file copied to the name that the case starts it under."""
            name = posixpath.basename(invocation.called)
            path = posixpath.join(posixpath.dirname(program.entry), name)
            if not (name and self.starts_by_its_name()) or path in program.files:
                return program
            copies[path] = program.entry
            files = overlaid(program.files, {path: program.files[program.entry]})
            return replace(program, entry=path, files=files)

        def command_for(invocation: Invocation) -> Command:
            own = dataclasses.replace(in_work, program=started(invocation))
            return dataclasses.replace(self.command(own, invocation), folder=program.target)

        def files_for(invocation: Invocation) -> dict[str, bytes]:
            given = {posixpath.join(program.target, n): d for n, d in invocation.files.items()}
            return overlaid(started(invocation).files, given)

        def completed(transcript: Transcript) -> Transcript:
            written = {
                name: content
                for name, content in transcript.files.items()
                for path in [posixpath.join(program.target, name)]
                if program.files.get(copies.get(path, path)) != content
            }
            transcript = self.with_crash(in_work, replace(transcript, files=written))
            transcript = _without_our_paths(transcript, sandbox.work, program.target)
            return _with_crash_in_the_original(transcript, copies)

        return ProcessRunner(sandbox, command_for, completed, files_for, installed.compiler.play)


def without_data_files(
    built: Mapping[str, bytes], project: Project, start: str
) -> dict[str, bytes]:
    """The built files, less the data files in the start folder: each case brings its own."""
    folders = {path: b"" for path in project.data if path.endswith(f"/{KEEPS_A_FOLDER}")}
    return {
        path: content
        for path, content in overlaid(folders, built).items()
        if not (project.data.get(path) == content and PurePosixPath(path).is_relative_to(start))
    }


def _with_crash_in_the_original(transcript: Transcript, copies: Mapping[str, str]) -> Transcript:
    crash = transcript.crash
    if not (crash and crash.file in copies):
        return transcript
    return replace(transcript, crash=replace(crash, file=copies[crash.file]))


def _without_our_paths(transcript: Transcript, work: Path, start: str) -> Transcript:
    """Strip the sandbox's folders from the output.

    Paths become relative to the start folder, or in a stack trace to the hand-in.
    """
    folders = [work] if transcript.crash else [work / start, work]
    ours = re.compile(b"|".join(re.escape(f"{folder}/".encode()) for folder in folders))
    turns = tuple(ours.sub(b"", turn) for turn in transcript.turns)
    return replace(transcript, turns=turns, errors=ours.sub(b"", transcript.errors))
