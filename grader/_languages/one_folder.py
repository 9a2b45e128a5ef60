"""Scripts run as they do for a student: from one folder that holds their sources, the case's files
and whatever they write."""

import dataclasses
import posixpath
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader._languages.language import InstalledProgram, Language
from grader._languages.project import Project, overlaid
from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner
from grader._sandbox.transcript import Transcript


class RunsInOneFolder(Language):
    """A program's `target` is the folder that it starts in."""

    any_file_can_start = True

    def process_runner(self, installed: InstalledProgram) -> ProcessRunner:
        program, sandbox = installed.program, installed.compiler.sandbox
        in_work = dataclasses.replace(installed, folder=sandbox.work)

        def files_for(invocation: Invocation) -> dict[str, bytes]:
            given = {posixpath.join(program.target, n): d for n, d in invocation.files.items()}
            return overlaid(program.files, given)

        def completed(transcript: Transcript) -> Transcript:
            written = {
                name: content
                for name, content in transcript.files.items()
                if program.files.get(posixpath.join(program.target, name)) != content
            }
            transcript = self.with_crash(in_work, replace(transcript, files=written))
            return _without_our_paths(transcript, sandbox.work)

        return ProcessRunner(
            sandbox,
            lambda each: dataclasses.replace(self.command(in_work, each), folder=program.target),
            completed,
            files_for,
        )


def less_data(built: Mapping[str, bytes], project: Project, start: str) -> dict[str, bytes]:
    """Without the data files in the start folder, as each case decides which of those it has."""
    return {
        path: content
        for path, content in built.items()
        if not (project.data.get(path) == content and PurePosixPath(path).is_relative_to(start))
    }


def _without_our_paths(transcript: Transcript, work: Path) -> Transcript:
    """A stack trace names files as the student knows them."""
    if not transcript.crash:
        return transcript
    ours = f"{work}/".encode()
    turns = tuple(turn.replace(ours, b"") for turn in transcript.turns)
    return replace(transcript, turns=turns, errors=transcript.errors.replace(ours, b""))
