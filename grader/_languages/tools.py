"""Helper files that sandboxes share, made once per toolchain and kept in the cache."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from grader._base.cache import cache_folder, digest, harness_digest, mark_as_used
from grader._base.errors import InputError
from grader._base.files import lay_out, write_file
from grader._base.text import slug
from grader._languages.compiler import Compiler, Toolchain
from grader._languages.language import Language
from grader._sandbox.sandbox import Sandbox, SandboxSetup

# Programs call these through system() to pause or to clear the screen.
_HARMLESS_COMMANDS = ("pause", "PAUSE", "Pause", "cls", "CLS", "clear", "chcp", "color", "title")
_TOOLS_DISK_MB = 512


def tools_folder(setup: SandboxSetup, language: Language) -> Path:
    return setup.tools / slug(language.name)


def install_tools(setup: SandboxSetup, language: Language, toolchain: Toolchain) -> None:
    """Lay a language's tools out where sandboxes see them, making them if the cache has none."""
    key = digest(toolchain.fingerprint, harness_digest("_languages"))
    folder = tools_folder(setup, language)
    stored = cache_folder() / "tools" / f"{folder.name}-{key}"
    files = _load(stored)
    if files is None:
        with Sandbox(setup, _TOOLS_DISK_MB, alone=True) as sandbox:
            files = language.make_tools(Compiler(sandbox, toolchain, folder))
        packed = msgspec.msgpack.encode(files)
        with suppress(InputError):
            write_file(stored, zlib.crc32(packed).to_bytes(4, "big") + packed)
    lay_out(setup.tools, {f"{folder.name}/{name}": data for name, data in files.items()})
    lay_out(setup.tools, {f"commands/{name}": b"#!/bin/sh\n" for name in _HARMLESS_COMMANDS})


def _load(stored: Path) -> dict[str, bytes] | None:
    # Not through Cache: these are tens of megabytes, too slow to decompress on every run.
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(stored.read_bytes())
        mark_as_used(stored)
        if zlib.crc32(data[4:]).to_bytes(4, "big") == data[:4]:
            return msgspec.msgpack.decode(data[4:], type=dict[str, bytes])
    return None
