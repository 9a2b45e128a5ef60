"""Tests as pairs of files: `NAME.in`, with `NAME.out` or `NAME.ans`."""

from pathlib import Path

from grader._authoring.importing.imported import Imported, in_natural_order
from grader._intake.gather import is_junk
from grader._suite.settings import Group

_OUTPUT_SUFFIXES = (".out", ".ans")
_HIDDEN_FOLDERS = {"hidden", "secret", "private"}


def read(folder: Path) -> Imported | None:
    paths = [p for p in folder.rglob("*") if not any(map(is_junk, p.relative_to(folder).parts))]
    unused = {str(path).lower(): path for path in in_natural_order(paths) if path.is_file()}
    inputs = [path for path in unused.values() if path.suffix.lower() == ".in"]
    if not inputs:
        return None
    imported = Imported("pairs of input and output files", groups=[Group("tests", 100, "Tests")])
    for stdin in inputs:
        del unused[str(stdin).lower()]
        name = stdin.relative_to(folder)
        keys = (str(stdin.with_suffix(suffix)).lower() for suffix in _OUTPUT_SUFFIXES)
        output = next((unused.pop(key) for key in keys if key in unused), None)
        if output is None:
            imported.left_behind.append(f"{name}: it has no .out or .ans file")
        elif texts := imported.read_pair(stdin, output, str(name)):
            is_hidden = not _HIDDEN_FOLDERS.isdisjoint(map(str.lower, name.parent.parts))
            imported.add_case(str(name.with_suffix("")), "tests", texts, hidden=is_hidden)
    imported.left_behind += [
        f"{path.relative_to(folder)}: it is no part of a pair" for path in unused.values()
    ]
    return imported
