"""Which parts of the machine a sandbox can see."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader._sandbox.isolation import Isolation

PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
TEMPORARY = Path("/tmp")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SYSTEM_SETTINGS = (
    "alternatives",
    "ld.so.*",
    "java*",
    "jvm",
    "crypto-policies",
    "clang",
    "ssl/openssl.cnf",
)
_TOOLCHAIN_PARTS = ("bin", "lib", "lib64", "libexec", "include")


@dataclass(frozen=True)
class View:
    readable: tuple[Path, ...]
    hidden: tuple[Path, ...]  # kept out of sight even where they lie inside something readable

    @classmethod
    def of(cls, toolchains: Iterable[Path], secrets: Iterable[Path]) -> "View":
        readable = [Path(name) for name in _SYSTEM]
        readable += [path for pattern in _SYSTEM_SETTINGS for path in Path("/etc").glob(pattern)]
        home = _home()
        for prefix in (Path(sys.base_prefix).resolve(), PYTHON.parent.parent, *toolchains):
            if home.is_relative_to(prefix) or prefix == home / ".local":
                readable += [prefix / part for part in _TOOLCHAIN_PARTS]
            else:
                readable.append(prefix)
        roots = _outermost(path for path in readable if path.exists())
        hidden = (path.resolve() for path in (home, *secrets) if path.exists())
        inside = (path for path in hidden if any(root in path.parents for root in roots))
        return cls(roots, _outermost(inside))

    def is_open_to_all(self) -> bool:
        """Whether a user with no rights could get to every readable part."""
        return all(
            folder.stat().st_mode & 0o001 for root in self.readable for folder in root.parents
        )

    def allow_list(self) -> list[str]:
        """The readable paths around the hidden ones, for Landlock, which cannot subtract."""
        return [str(part) for root in self.readable for part in self._around_hidden(root)]

    def _around_hidden(self, path: Path) -> Iterator[Path]:
        if any(path in hidden.parents for hidden in self.hidden):
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from self._around_hidden(child)
        elif path not in self.hidden:
            yield path


def _home() -> Path:
    try:
        return Path.home().resolve()
    except RuntimeError:  # a user with no account, as in some containers
        return Path("/nonexistent")


def _outermost(paths: Iterable[Path]) -> tuple[Path, ...]:
    distinct = dict.fromkeys(paths)
    return tuple(path for path in distinct if distinct.keys().isdisjoint(path.parents))


def bubblewrap_arguments(
    isolation: Isolation, view: View, shared: dict[Path, Path], disk: Path, disk_bytes: int
) -> list[str]:
    """`shared` maps places in the sandbox to the folders shown there, read-only."""
    words: list[object] = ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
    words += ["--as-pid-1", "--new-session", "--cap-drop", "ALL"]
    if isolation.own_user:
        words += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        words.append("--unshare-user")
    # What lies under the machine's /tmp is mounted into the private one, and stays read-only.
    places = (*view.readable, disk) if isolation.sized_tmpfs else ()
    in_temporary = {Path(*path.parts[:3]) for path in places if TEMPORARY in path.parents}
    if isolation.sized_tmpfs:
        words += ["--perms", "1777", "--size", disk_bytes, "--tmpfs", TEMPORARY]
    for path in in_temporary:
        words += ["--tmpfs", path]
    for path in view.readable:
        if path.is_symlink() and path.parent == Path("/"):
            words += ["--symlink", path.readlink(), path]
        else:
            words += ["--dir", path.parent, "--ro-bind", path, path]
    for path in view.hidden:
        if path.is_dir():
            words += ["--tmpfs", path, "--remount-ro", path]
        else:
            words += ["--ro-bind", os.devnull, path]
    words += ["--proc", "/proc", "--dev", "/dev", "--dir", disk.parent]
    for place, source in shared.items():
        words += ["--ro-bind", source, place]
    if isolation.sized_tmpfs:
        words += ["--perms", "0777", "--size", disk_bytes, "--tmpfs", disk]
    else:
        words += ["--bind", disk, disk]
    for mount in (*in_temporary, "/dev", "/"):
        words += ["--remount-ro", mount]
    return [str(word) for word in words]
