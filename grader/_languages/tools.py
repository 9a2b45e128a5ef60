"""Helper files that sandboxes share, made once per toolchain and kept in the cache."""

import tempfile
import zlib
from collections.abc import Callable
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
_Maker = Callable[[Compiler], dict[str, bytes]]


def tools_folder(setup: SandboxSetup, language: Language) -> Path:
    return setup.tools / slug(language.name)


def install_tools(setup: SandboxSetup, language: Language, toolchain: Toolchain) -> None:
    """Lay a language's tools out where sandboxes see them, making them if the cache has none."""
    folder = tools_folder(setup, language)
    files = _stored_or_made(folder.name, language.make_tools, setup, toolchain, folder)
    lay_out(setup.tools, {f"{folder.name}/{name}": data for name, data in files.items()})
    lay_out(setup.tools, {f"commands/{name}": b"#!/bin/sh\n" for name in _HARMLESS_COMMANDS})


def install_on_first_use(compiler: Compiler, name: str, make: _Maker) -> Path:
    """The folder of some large tools that only save time. It is missing if the disk is full."""
    folder = compiler.tools / name
    if not folder.exists():
        setup = compiler.sandbox.setup
        files = _stored_or_made(name, make, setup, compiler.toolchain, compiler.tools)
        # Moved into place whole, as another job may be doing the same, or compiling with them.
        with suppress(OSError), tempfile.TemporaryDirectory(dir=setup.scratch) as staging:
            lay_out(Path(staging), {f"{name}/{path}": data for path, data in files.items()})
            Path(staging, name).rename(folder)
    return folder


def _stored_or_made(
    name: str, make: _Maker, setup: SandboxSetup, toolchain: Toolchain, tools: Path
) -> dict[str, bytes]:
    key = digest(toolchain.fingerprint, harness_digest("_languages"))
    stored = cache_folder() / "tools" / f"{name}-{key}"
    files = _load(stored)
    if files is None:
        with Sandbox(setup, _TOOLS_DISK_MB, alone=True) as sandbox:
            files = make(Compiler(sandbox, toolchain, tools))
        packed = msgspec.msgpack.encode(files)
        with suppress(InputError):
            write_file(stored, zlib.crc32(packed).to_bytes(4, "big") + packed)
    return files


def _load(stored: Path) -> dict[str, bytes] | None:
    # Not through Cache: these are tens of megabytes, too slow to decompress on every run.
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(stored.read_bytes())
        mark_as_used(stored)
        if zlib.crc32(data[4:]).to_bytes(4, "big") == data[:4]:
            return msgspec.msgpack.decode(data[4:], type=dict[str, bytes])
    return None
