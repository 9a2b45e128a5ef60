"""Tests as pairs of files: `NAME.in`, with `NAME.out` or `NAME.ans`."""

from pathlib import Path

from grader._authoring.importing.imported import Imported, in_natural_order
from grader._course.settings import Group
from grader._intake.gather import is_junk

_OUTPUT_SUFFIXES = (".out", ".ans")
_HIDDEN_FOLDERS = {"hidden", "secret", "private"}


def read(folder: Path) -> Imported | None:
    paths = [p for p in folder.rglob("*") if not any(map(is_junk, p.relative_to(folder).parts))]
    unused = dict.fromkeys(path for path in in_natural_order(paths) if path.is_file())
    in_any_case = {str(path).lower(): path for path in unused}
    inputs = [path for path in unused if path.suffix.lower() == ".in"]
    if not inputs:
        return None
    imported = Imported("pairs of input and output files", groups=[Group("tests", 100, "Tests")])
    for stdin in inputs:
        del unused[stdin]
        name = stdin.relative_to(folder)
        exact = [stdin.with_suffix(suffix) for suffix in _OUTPUT_SUFFIXES]
        similar = (in_any_case.get(str(path).lower()) for path in exact)
        output = next((path for path in (*exact, *similar) if path in unused), None)
        if output is None:
            imported.left_behind.append(f"{name}: it has no .out or .ans file")
            continue
        del unused[output]
        if texts := imported.read_pair(stdin, output, str(name)):
            is_hidden = not _HIDDEN_FOLDERS.isdisjoint(map(str.lower, name.parent.parts))
            imported.add_case(str(name.with_suffix("")), "tests", texts, hidden=is_hidden)
    imported.left_behind += [
        f"{path.relative_to(folder)}: it is no part of a pair" for path in unused
    ]
    return imported
