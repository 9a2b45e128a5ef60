"""Naming the exception and the source line behind a death by signal."""

import posixpath
import re
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from grader._languages.compiler import SOURCE_FOLDER, Compiler
from grader._languages.language import InstalledProgram
from grader._sandbox.transcript import Transcript

_MARK = re.compile(rb"\n\[crashed at([ 0-9a-f]*)\]\n")  # printed by runtime.c
_THROWN = re.compile(r"(?:throwing an instance of '|exception of type )([\w:]+\w)")


def with_crash_place(installed: InstalledProgram, transcript: Transcript) -> Transcript:
    if transcript.crash is None:
        return transcript
    thrown = _THROWN.search(transcript.text)
    mark = _MARK.search(transcript.errors) or _MARK.search(transcript.turns[-1])
    executable = installed.folder / installed.program.target
    file, line = _place(installed.compiler, executable, mark[1].decode()) if mark else ("", 0)
    return replace(
        transcript,
        turns=(*transcript.turns[:-1], _MARK.sub(b"", transcript.turns[-1])),
        crash=replace(
            transcript.crash, exception=thrown[1] if thrown else "", file=file, line=line
        ),
    )


@lru_cache(maxsize=16)
def _place(compiler: Compiler, executable: Path, addresses: str) -> tuple[str, int]:
    """The innermost frame that is in the submission's source."""
    tool = compiler.find_tool("addr2line")
    if not (tool and addresses):
        return "", 0
    compiler.sandbox.reset({})
    places = compiler.run(tool, "-e", executable, *addresses.split()).text
    found = re.search(rf"/work/(?:\./)?{SOURCE_FOLDER}/(.+):([1-9]\d*)", places)
    return (posixpath.normpath(found[1]), int(found[2])) if found else ("", 0)
