"""Helper files that sandboxes share, made once per toolchain and kept in the cache."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from grader._base.cache import cache_folder, digest
from grader._base.errors import InputError
from grader._base.files import lay_out, write_file
from grader._build.language import SUPPORT, Language, Toolchain, Workshop
from grader._sandbox.box import Sandbox, Site

# Programs call these through system() to pause or to clear the screen.
_HARMLESS_COMMANDS = ("pause", "PAUSE", "Pause", "cls", "CLS", "clear", "chcp", "color", "title")
_TOOLS_DISK_MB = 512


def tools_folder(site: Site, language: Language) -> Path:
    return site.tools / language.name


def install_tools(site: Site, language: Language, toolchain: Toolchain) -> None:
    recipe = [*sorted(SUPPORT.glob("*.*")), SUPPORT.with_name(f"{language.name}.py")]
    key = digest(toolchain.fingerprint, [path.read_bytes() for path in recipe])
    stored = cache_folder() / "tools" / f"{language.name}-{key}"
    folder = tools_folder(site, language)
    files = _load(stored)
    if files is None and language.make_tools:
        with Sandbox(site, _TOOLS_DISK_MB) as box:
            files = language.make_tools(Workshop(box, toolchain, folder))
        packed = msgspec.msgpack.encode(files)
        with suppress(InputError):
            write_file(stored, zlib.crc32(packed).to_bytes(4, "big") + packed)
    lay_out(site.tools, {f"{language.name}/{name}": data for name, data in (files or {}).items()})
    lay_out(site.tools, {f"commands/{name}": b"#!/bin/sh\n" for name in _HARMLESS_COMMANDS})


def _load(stored: Path) -> dict[str, bytes] | None:
    # Not through Cache: these are tens of megabytes, too slow to decompress on every run.
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(stored.read_bytes())
        if zlib.crc32(data[4:]).to_bytes(4, "big") == data[:4]:
            return msgspec.msgpack.decode(data[4:], type=dict[str, bytes])
    return None
