"""Choosing the Java files that one main class needs, and naming them as javac demands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from grader._build.source_text import closest, code_only

_TYPE_OR_BRACE = re.compile(r"[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\w$]+)")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_TEST_IMPORT = re.compile(r"\bimport\s+(static\s+)?(org\.(junit|testng)|junit)\.")


@dataclass(frozen=True)
class Outline:
    package: str
    types: tuple[str, ...]
    public_type: str | None
    imports: tuple[tuple[str, str], ...]  # a package, and a type or *
    words: frozenset[str]
    has_main: bool
    is_test: bool


@lru_cache(maxsize=64)
def outline(text: str) -> Outline:
    code = code_only(text)
    types, public_type, depth, is_public = [], None, 0, False
    for token in _TYPE_OR_BRACE.finditer(code):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[1] and depth == 0:
            types.append(token[1])
            public_type = public_type or (token[1] if is_public else None)
        is_public = token[0] == "public"
    package = re.search(r"\bpackage\s+([\w$.]+)\s*;", code)
    return Outline(
        package=package[1] if package else "",
        types=tuple(types),
        public_type=public_type,
        imports=tuple(re.findall(r"\bimport\s+([\w$.]+)\.([\w$]+|\*)\s*;", code)),
        words=frozenset(re.findall(r"[\w$]+", code)),
        has_main=bool(_MAIN.search(code)),
        is_test=bool(_TEST_IMPORT.search(code)),
    )


def entries(sources: Mapping[str, str]) -> list[str]:
    mains = [path for path, text in sources.items() if outline(text).has_main]
    return [path for path in mains if not outline(sources[path]).is_test] or mains


def needed_by(entry: str, sources: Mapping[str, str]) -> dict[str, list[str]]:
    """The entry and every file that declares a type it names, and so on, each with the files
    that declare the same. Tests, backups and unfinished files that nothing names stay out, so
    they cannot break the build."""
    outlines = {path: outline(text) for path, text in sources.items()}
    homes: dict[str, list[str]] = {}
    for path, each in outlines.items():
        for name in () if each.is_test else each.types:
            homes.setdefault(name, []).append(path)
    chosen, rivals_of = [entry], {}
    for user in chosen:
        seen = outlines[user]
        for name in sorted(seen.words & homes.keys() - set(seen.types)):
            packages = {outlines[path].package for path in homes[name]}
            imported = {package for package, what in seen.imports if what == name}
            for package in sorted(packages & (imported or packages)):
                rivals = [path for path in homes[name] if outlines[path].package == package]
                if _can_see(seen, package) and not set(rivals) & set(chosen):
                    chosen.append(
                        closest(rivals, entry, f"{package.replace('.', '/')}/{name}.java")
                    )
                    rivals_of[chosen[-1]] = rivals
        # javac wants a package to exist even if nothing in it is used.
        for package in (package for package, what in seen.imports if what == "*"):
            members = [path for path, each in outlines.items() if each.package == package]
            if members and not set(members) & set(chosen):
                chosen.append(closest(members, entry))
    return {path: rivals_of.get(path, []) for path in chosen}


def _can_see(user: Outline, package: str) -> bool:
    return package == user.package or (bool(package) and set(package.split(".")) <= user.words)


def name_to_build_under(path: str, text: str) -> str:
    name = outline(text).public_type
    if name is None and not outline(text).types:
        # A compact source file's class is named after the file.
        name = re.sub(r"^(?=\d)|[^\w$]", "_", PurePosixPath(path).stem)
    return str(PurePosixPath(path).with_name(f"{name}.java")) if name else path
