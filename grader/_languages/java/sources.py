"""Choosing the Java files that one main class needs, and naming them as javac demands."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from grader._languages.java.syntax import parse, text_of, walk
from grader._languages.source_text import closest, looks_spare

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPE_KEYWORDS = ("class", "interface", "@interface", "enum", "record")
_NOT_CODE = ("line_comment", "block_comment", "string_fragment", "multiline_string_fragment")
_DECLARING = ("variable_declarator", "formal_parameter")
_TEST_PACKAGES = ("org.junit", "org.testng", "junit.")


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
    """A file's package, types and imports, read from its tokens: a syntax error ruins the tree."""
    leaves = [node for node in walk(parse(text)) if not node.child_count]
    tokens = [word for leaf in leaves if leaf.type not in _NOT_CODE and (word := text_of(leaf))]
    types = dict(_top_level_types(tokens))
    imported = list(_names_after("import", tokens))
    return Outline(
        package=next(_names_after("package", tokens), ""),
        types=tuple(types),
        public_type=next((name for name, is_public in types.items() if is_public), None),
        imports=tuple(name.rpartition(".")[::2] for name in imported),
        words=frozenset(tokens) - _only_variables(leaves, tokens),
        has_main=("void", "main", "(") in zip(tokens, tokens[1:], tokens[2:], strict=False),
        is_test=any(name.startswith(_TEST_PACKAGES) for name in imported),
    )


def _only_variables(leaves: Sequence["Node"], tokens: Sequence[str]) -> set[str]:
    """Names such as that of `double Area`, which mean no class that happens to be called so."""
    declared = (leaf for leaf in leaves if leaf.parent and leaf.parent.type in _DECLARING)
    names = {text_of(n) for n in declared if n.parent and n == n.parent.child_by_field_name("name")}
    names -= {text_of(leaf) for leaf in leaves if leaf.type == "type_identifier"}
    return names - {token for token, following in pairwise(tokens) if following in (".", "::")}


def _top_level_types(tokens: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each top-level type's name, and whether it is public."""
    depth, is_public = 0, False
    for token, following in pairwise(tokens):
        depth += {"{": 1, "}": -1}.get(token, 0)
        if depth == 0 and token in _TYPE_KEYWORDS and re.fullmatch(r"[\w$]+", following):
            yield following, is_public
        is_public = token == "public" or (is_public and token not in ("{", "}", ";"))


def _names_after(keyword: str, tokens: Sequence[str]) -> Iterator[str]:
    for start in (index + 1 for index, token in enumerate(tokens) if token == keyword):
        words = takewhile(lambda token: token != ";", tokens[start : start + 64])
        yield "".join(word for word in words if word != "static")


def entries(sources: Mapping[str, str]) -> list[str]:
    mains = [path for path, text in sources.items() if outline(text).has_main]
    return [path for path in mains if not outline(sources[path]).is_test] or mains


def needed_by(
    entry: str,
    sources: Mapping[str, str],
    provided: Collection[str] = (),
    *,
    tests_too: bool = False,
) -> dict[str, list[str]]:
    """The files that the entry needs, each with the rival files that declare the same type.

    Tests, backups and unfinished files that nothing names stay out, so they cannot break the build.
    """
    outlines = {path: outline(text) for path, text in sources.items()}
    declaring = {path: each for path, each in outlines.items() if tests_too or not each.is_test}
    chosen, rivals_of = [entry], {}
    for user in chosen:
        for proper_path, rivals in _declarers(outlines[user], declaring):
            if set(rivals).isdisjoint(chosen):
                staff = [path for path in rivals if path in provided]
                chosen.append(closest(staff or rivals, entry, proper_path))
                rivals_of[chosen[-1]] = rivals
        # javac wants a package to exist even if nothing in it is used.
        for package in (package for package, what in outlines[user].imports if what == "*"):
            members = [path for path, each in outlines.items() if each.package == package]
            if members and set(members).isdisjoint(chosen):
                chosen.append(closest(members, entry))
    return {path: rivals_of.get(path, []) for path in chosen}


def in_its_own_tree(
    entry: str, sources: Mapping[str, str], provided: Collection[str]
) -> dict[str, str] | None:
    """The sources that javac would find from the entry's folder, and the course's.

    None unless the entry names files beyond those, all of which seem part of another program.
    """
    package, folders = outline(sources[entry]).package, PurePosixPath(entry).parents
    root = folders[min(package.count(".") + bool(package), len(folders) - 1)]
    near = {
        p: t for p, t in sources.items() if p in provided or PurePosixPath(p).is_relative_to(root)
    }
    if len(near) == len(sources):
        return None
    far = needed_by(entry, sources, provided).keys() - near.keys()
    with_a_main = {PurePosixPath(path).parent for path in entries(sources) if path not in far}
    is_another = (PurePosixPath(p).parent in with_a_main or looks_spare(p) for p in far)
    return near if far and all(is_another) else None


def _declarers(user: Outline, outlines: Mapping[str, Outline]) -> Iterator[tuple[str, list[str]]]:
    """For each type that a file names and can see: its proper path, and the files declaring it."""
    homes: dict[str, list[str]] = {}
    for path, each in outlines.items():
        for name in each.types:
            homes.setdefault(name, []).append(path)
    for name in sorted(user.words & homes.keys() - set(user.types)):
        packages = {outlines[path].package for path in homes[name]}
        imported = {package for package, what in user.imports if what == name}
        for package in sorted(packages & (imported or packages)):
            if _can_see(user, package):
                files = [path for path in homes[name] if outlines[path].package == package]
                yield f"{package.replace('.', '/')}/{name}.java", files


def _can_see(user: Outline, package: str) -> bool:
    return package == user.package or (bool(package) and set(package.split(".")) <= user.words)


def names_to_build_under(sources: Mapping[str, str]) -> dict[str, str]:
    """Each file's new path. One whose proper name is taken gets a folder of its own, so that no
    file is ever written over another."""
    names: dict[str, str] = {}
    for path, text in sources.items():
        new = _proper_name(path, text)
        is_taken = new != path and (new in sources or new in names.values())
        names[path] = f"file-{len(names)}/{new}" if is_taken else new
    return names


def _proper_name(path: str, text: str) -> str:
    name = outline(text).public_type
    if name is None and not outline(text).types:
        # A compact source file's class is named after the file.
        name = re.sub(r"^(?=\d)|[^\w$]", "_", PurePosixPath(path).stem)
    return str(PurePosixPath(path).with_name(f"{name}.java")) if name else path
