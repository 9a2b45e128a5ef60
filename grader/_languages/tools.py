"""Helper files that sandboxes share, made once per toolchain and kept in the cache."""

import mmap
import tempfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from grader._base.cache import cache_folder, digest, harness_digest, mark_as_used
from grader._base.errors import InputError
from grader._base.files import lay_out, link_or_copy, write_file
from grader._base.text import slug
from grader._languages.compiler import Compiler, Toolchain
from grader._languages.language import Language
from grader._sandbox.sandbox import Sandbox, SandboxSetup

# Programs call these through system() to pause or to clear the screen.
_HARMLESS_COMMANDS = ("pause", "PAUSE", "Pause", "cls", "CLS", "clear", "chcp", "color", "title")
_TOOLS_DISK_MB = 512
_LARGE = 1 << 20
_Maker = Callable[[Compiler], dict[str, bytes]]
_Files = Mapping[str, bytes | Path]  # a path is that of a large file in the cache


def tools_folder(setup: SandboxSetup, language: Language) -> Path:
    return setup.tools / slug(language.toolchain_key)


def install_tools(setup: SandboxSetup, language: Language, toolchain: Toolchain) -> None:
    """Lay a language's tools out where sandboxes see them, making them if the cache has none."""
    folder = tools_folder(setup, language)
    _install(folder, language.make_tools, setup, toolchain, folder)
    language.link_tools(toolchain, folder)
    lay_out(setup.tools, {f"commands/{name}": b"#!/bin/sh\n" for name in _HARMLESS_COMMANDS})


def install_on_first_use(compiler: Compiler, name: str, make: _Maker) -> Path:
    """The folder of some large tools that only save time. It is missing if the disk is full."""
    folder = compiler.tools / name
    if not folder.exists():
        setup = compiler.sandbox.setup
        # Moved into place whole, as another job may be doing the same, or compiling with them.
        with suppress(OSError), tempfile.TemporaryDirectory(dir=setup.scratch) as staging:
            _install(Path(staging, name), make, setup, compiler.toolchain, compiler.tools)
            Path(staging, name).rename(folder)
    return folder


def _put(folder: Path, files: _Files) -> None:
    """Lay the files out. Large ones are linked, as precompiled headers take up to 100 MB each."""
    for name, content in files.items():
        path = folder / name
        path.unlink(missing_ok=True)  # or a link to the cache would be written through
        data = content if isinstance(content, bytes) else b""
        lay_out(folder.parent, {f"{folder.name}/{name}": data})
        if isinstance(content, Path):
            path.unlink()
            link_or_copy(content, path)
            path.chmod(0o755)


def _install(
    folder: Path, make: _Maker, setup: SandboxSetup, toolchain: Toolchain, tools: Path
) -> None:
    """Fill the folder from the cache, or else with newly made files."""
    key = digest(toolchain.fingerprint, harness_digest("_languages"))
    stored = cache_folder() / "tools" / f"{folder.name}-{key}"
    if (files := _load(stored)) is not None:
        # Another run may have pruned a large file since, or it may be another user's.
        with suppress(FileNotFoundError, PermissionError):
            _put(folder, files)
            return
    with Sandbox(setup, _TOOLS_DISK_MB, alone=True) as sandbox:
        made = make(Compiler(sandbox, toolchain, tools))
    with suppress(InputError):
        _store(stored, made)
    _put(folder, made)


def _store(stored: Path, files: Mapping[str, bytes]) -> None:
    """Keep the small files together, with the checksum of each large one in its place.

    This is not done through `Cache`, as they are too slow to decompress on every run.
    """
    contents: dict[str, bytes | int] = dict(files)
    for name, data in files.items():
        if len(data) >= _LARGE:
            contents[name] = checksum = zlib.crc32(data)
            write_file(_large_file(stored, checksum), data)
    packed = msgspec.msgpack.encode(contents)
    write_file(stored, zlib.crc32(packed).to_bytes(4, "big") + packed)


def _load(stored: Path) -> _Files | None:
    """What `_store` kept, or None if any of it is missing or damaged."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        data = memoryview(stored.read_bytes())
        mark_as_used(stored)
        if zlib.crc32(data[4:]).to_bytes(4, "big") == data[:4]:
            contents = msgspec.msgpack.decode(data[4:], type=dict[str, bytes | int])
            return {
                name: content if isinstance(content, bytes) else _whole_file(stored, content)
                for name, content in contents.items()
            }
    return None


def _large_file(stored: Path, checksum: int) -> Path:
    return stored.with_name(f"{checksum:08x}-{stored.name}")


def _whole_file(stored: Path, checksum: int) -> Path:
    """The large file with this checksum. Raises `ValueError` if it is damaged."""
    path = _large_file(stored, checksum)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if zlib.crc32(data) != checksum:
            raise ValueError(f"{path} is damaged")
    mark_as_used(path)
    return path
