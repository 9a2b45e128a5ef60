"""The course's functions and variables win over a student's of the same name.

A linker prefers the student's to one in a library, and refuses a second one in an object file. So
where names clash, each file is compiled by itself, and the student's names are changed to give way.
A default file is the exception: what it offers to other files gives way to the student's.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader._base.facts import Repair, RepairKind
from grader._languages.compiler import Compiler
from grader._languages.project import Project
from grader._languages.source_text import code_only

_STRONG, _WEAK = "TDBR", "WV"  # as nm marks them


@dataclass(frozen=True)
class Objects:
    before: list[str]  # the linker's words that must precede the objects
    paths: list[str]
    repairs: list[Repair]


def objects_giving_way(
    compiler: Compiler,
    compile_words: Sequence[object],
    units: Mapping[str, Sequence[str]],
    libraries: Sequence[str],
    project: Project,
    header_suffixes: tuple[str, ...],
) -> Objects | None:
    """Compile each unit alone and settle its clashes with the course's names. None if it has none.

    A name that the course's headers declare is the course's everywhere. Any other is a helper that
    happens to be named alike, so each side keeps its own. `units` maps each file to compile to
    itself and all that it includes.
    """
    nm, objcopy = compiler.find_tool("nm"), compiler.find_tool("objcopy")
    if not (nm and objcopy):
        return None
    objects = {unit: f"unit-{number}.o" for number, unit in enumerate(units)}
    for unit, path in objects.items():
        # With -fPIC, a function is not inlined into its neighbours, so it can still be replaced.
        words = ("-w", "-fPIC", "-c", f"src/{unit}", "-o", path)
        if not compiler.run(*compile_words, *words).succeeded:
            return None
    # A driver that includes a student's file holds their definitions too.
    own = {
        unit: files[0]
        for unit, reached in units.items()
        if (files := [path for path in reached if path not in project.provided])
    }
    defaults = [objects[u] for u in units if u in project.defaults and u not in own]
    fixed = [objects[u] for u in units if u not in project.defaults and u not in own]
    shared = [p for p in project.provided if p in own or p.endswith(header_suffixes)]
    in_sight = [project.sources[path] for path in shared]
    yielded = _yielding(compiler, nm, defaults, [objects[u] for u in own], fixed, in_sight)
    weakening = [f"--weaken-symbol={symbol}" for symbol in yielded]
    if yielded and not all(compiler.run(objcopy, *weakening, p).succeeded for p in defaults):
        return None
    theirs: dict[str, str] = {}  # each symbol's name in the source
    for path in (*(objects[u] for u in units if u not in own), *libraries):
        defined = _defined(compiler, nm, path, _STRONG)
        if not path.endswith(".o"):
            defined.pop("main", None)  # a library's is only for programs that have none
        theirs |= defined
    clashes = {u: theirs.keys() & _defined(compiler, nm, objects[u]).keys() for u in own}
    if not (every := sorted(set().union(*clashes.values()))):
        return Objects([], list(objects.values()), []) if yielded else None
    # A weak name in the program would still beat a shared library's.
    can_replace = not any(path.endswith(".so") for path in libraries)
    texts = [code_only(project.sources[path]) for path in shared if can_replace]
    declared = set(re.findall(r"\w+", " ".join(texts)))
    replaced = [symbol for symbol in every if theirs[symbol] in declared]
    edits = [
        f"--weaken-symbol={s}" if s in replaced else f"--redefine-sym={s}={s}.own" for s in every
    ]
    if not all(compiler.run(objcopy, *edits, objects[unit]).succeeded for unit in own):
        return None
    archives = [path for path in libraries if path.endswith(".a")]
    return Objects(
        before=[*(f"-Wl,-u,{symbol}" for symbol in replaced), *archives],
        paths=list(objects.values()),
        repairs=[
            Repair(kind, own[unit], ", ".join(sorted({theirs[symbol] for symbol in symbols})))
            for unit, found in clashes.items()
            for kind, symbols in (
                (RepairKind.REPLACED_BY_STAFF_TYPE, found.intersection(replaced)),
                (RepairKind.KEPT_APART_FROM_STAFF, found.difference(replaced)),
            )
            if symbols
        ],
    )


def _yielding(
    compiler: Compiler,
    nm: str,
    defaults: Sequence[str],
    own: Sequence[str],
    fixed: Sequence[str],
    in_sight: Sequence[str],
) -> list[str]:
    """The symbols in which the `defaults` give way to the student's `own` objects.

    Both define them, and either a `fixed` object needs them or a text `in_sight` names them.
    """
    offered = {s: n for p in defaults for s, n in _defined(compiler, nm, p, _STRONG).items()}
    if not offered:
        return []
    needed = {symbol for path in fixed for symbol in compiler.run(nm, "-u", path).text.split()}
    declared = set(re.findall(r"\w+", " ".join(map(code_only, in_sight))))
    students = {symbol for path in own for symbol in _defined(compiler, nm, path, _STRONG)}
    return sorted(s for s in students & offered.keys() if s in needed or offered[s] in declared)


def _defined(
    compiler: Compiler, nm: str, path: str, kinds: str = _STRONG + _WEAK
) -> dict[str, str]:
    """The global symbols of these kinds in a file, each with its name in the source."""
    words = (nm, "-g", "-p", "--defined-only", *(["-D"] if path.endswith(".so") else []), path)
    line = rf"(?m)^\w+ [{kinds}] (.+)$"
    symbols, plain = (re.findall(line, compiler.run(*words, *how).text) for how in ((), ("-C",)))
    names = (re.split(r"[(\[]", name)[0].rpartition("::")[2] for name in plain)
    return dict(zip(symbols, names, strict=False))
