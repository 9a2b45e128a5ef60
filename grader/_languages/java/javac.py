"""Running javac: in a JVM that stays running for as long as its worker, or else afresh."""

import os
import socket
import struct
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace

from grader._base.errors import HarnessError
from grader._languages.compiler import OUTPUT_FOLDER, Compiler, first_messages
from grader._languages.java.jvm import JVM_FAILED, JVM_FLAGS, packed_words
from grader._sandbox import resident
from grader._sandbox.sandbox import MEGABYTE, Command, Sandbox
from grader._sandbox.transcript import Stop, Transcript

# Strings are joined as the language defines it, which JDKs before 19 otherwise get wrong where one
# part changes another. It is also quicker to start.
_PLAIN_JOINING = "-XDstringConcat=inline"
_OPTIONS = (
    "-proc:none",
    _PLAIN_JOINING,
    "-encoding",
    "UTF-8",
    "-Xmaxerrs",
    "5",
    "-d",
    OUTPUT_FOLDER,
)
_MEMORY = ("-Xmx1g", "-Xms48m")
_BUILDS_PER_SERVER = 300
_SECONDS_FOR_A_BUILD = 10
_BUILT, _HAS_ERRORS = 0, 1
Compiled = tuple[Transcript, dict[str, bytes]]  # what javac said, and what it made


def fresh_javac(compiler: Compiler, class_sharing: str, words: Sequence[str]) -> Transcript:
    compiled = compiler.run(
        compiler.toolchain.executable,
        *(f"-J{flag}" for flag in (*JVM_FLAGS, "-Xss8m", *_MEMORY, class_sharing)),
        *_OPTIONS,
        *words,
        limits_address_space=False,
    )
    if compiled.text.startswith(JVM_FAILED):
        raise HarnessError(f"javac could not start: {first_messages(compiled)}")
    return compiled


def compile_java(
    compiler: Compiler,
    sources: Mapping[str, str],
    libraries: Mapping[str, bytes],
    words: Sequence[str],
) -> Compiled:
    """Compile with the running javac. After any trouble it is replaced, and a fresh one decides."""
    if compiler.shortcuts:
        key = "javac", compiler.tools, compiler.sandbox.disk_bytes
        with suppress(OSError, struct.error, HarnessError):
            server = resident.kept(key, lambda: _Server(compiler))
            if compiled := server.compile(sources, libraries, words):
                return compiled
        resident.discard(key)
    compiler.lay_out(sources, libraries)
    said = fresh_javac(compiler, _class_sharing(compiler), words)
    return said, compiler.products() if said.succeeded else {}


def _class_sharing(compiler: Compiler) -> str:
    return f"-XX:SharedArchiveFile={compiler.tools}/javac.jsa"


class _Server:
    """`CompileServer.java`, in a sandbox of its own that holds one submission at a time."""

    def __init__(self, like: Compiler) -> None:
        java = like.toolchain.executable.with_name("java")
        words = (java, *JVM_FLAGS, "-Xss8m", *_MEMORY, _class_sharing(like), "-cp", like.tools)
        command = Command(
            argv=[*map(str, words), "gradeharness.CompileServer"],
            cpu_seconds=_BUILDS_PER_SERVER * _SECONDS_FOR_A_BUILD,
            wall_seconds=_SECONDS_FOR_A_BUILD,
            memory_mb=1536,
            processes=128,
            limits_address_space=False,
        )
        with ExitStack() as stack:
            sandbox = stack.enter_context(
                Sandbox(like.sandbox.setup, like.sandbox.disk_bytes // MEGABYTE)
            )
            self._link, theirs = map(stack.enter_context, socket.socketpair())
            self._link.settimeout(_SECONDS_FOR_A_BUILD)
            self._replies = stack.enter_context(self._link.makefile("rb"))
            with theirs, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                sandbox.start(command, (theirs.fileno(), theirs.fileno(), nowhere.fileno()))
            self._compiler, self._builds = replace(like, sandbox=sandbox), 0
            self.close = stack.pop_all().close

    def compile(
        self, sources: Mapping[str, str], libraries: Mapping[str, bytes], words: Sequence[str]
    ) -> Compiled | None:
        self._builds += 1
        if self._builds > _BUILDS_PER_SERVER:
            return None
        self._compiler.lay_out(sources, libraries)
        self._link.sendall(packed_words([*_OPTIONS, *words]))
        status, size = struct.unpack(">iI", self._replies.read(8))
        if status not in (_BUILT, _HAS_ERRORS) or size > MEGABYTE:
            return None
        said = Transcript(
            turns=(self._replies.read(size),),
            stop=Stop.EXITED,
            exit_status=status,
            by_shortcut=True,
        )
        self._compiler.sandbox.require_disk_space()
        made = self._compiler.products() if status == _BUILT else {}
        self._compiler.lay_out({})
        return said, made
