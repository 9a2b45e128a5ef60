"""A student's files, put where the course's tests import them from."""

import posixpath
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from grader._base.facts import Repair, RepairKind
from grader._base.text import decode
from grader._languages.project import overlaid
from grader._languages.source_text import closest, distance
from grader._languages.unit_testing.framework import Source, Trial, staff_data

_OF_PYTEST = {"pytest", "_pytest", "pluggy", "py", "iniconfig", "packaging", "pygments", "unittest"}
_NEVER_A_STUDENTS = {*_OF_PYTEST, "conftest", "sitecustomize", "usercustomize"}
# That tests often use. If one is missing, it is no file that a student forgot.
LIBRARIES = {
    *("numpy", "pandas", "scipy", "matplotlib", "sympy", "sklearn", "PIL", "requests", "yaml"),
    *("hypothesis", "mock", "parameterized", "ddt", "timeout_decorator", "freezegun", "pexpect"),
    *("gradescope_utils", "pytest_mock", "pytest_check", "pytest_timeout", "nose", "pygame"),
}
_FROM = re.compile(r"(?m)^[ \t]*from[ \t]+\.*(\w[\w.]*)[ \t]+import[ \t]*(\([^)]*\)|.*)")
_IMPORT = re.compile(r"(?m)^[ \t]*import[ \t]+([\w., \t]+)")
_BY_NAME = re.compile(r"""(?:import_module|importorskip|__import__|run_module)\(["']([\w.]+)["']""")
_BY_FILE = re.compile(r"""["'/](\w+)\.py["']""")
_FINDS_FILES = re.compile(r"\b(subprocess|runpy|importlib|glob|listdir|system|__import__|exec)\b")


def _taken_from(texts: Iterable[str]) -> dict[str, set[str]]:
    """Each module that the texts import or name, with the names that they take from it."""
    taken: dict[str, set[str]] = {}
    for text in texts:
        for module, names in _FROM.findall(text):
            words = re.findall(r"\w+", text if "*" in names else re.sub(r"#.*", "", names))
            taken.setdefault(module, set()).update(words)
        parts = [part.split() for line in _IMPORT.findall(text) for part in line.split(",")]
        parts += [[name] for name in (*_BY_NAME.findall(text), *_BY_FILE.findall(text))]
        for words in filter(None, parts):
            used = re.findall(rf"\b{re.escape(words[-1])}\.(?!py\b)(\w+)", text)
            taken.setdefault(words[0], set()).update(used)
    return taken


def _defined_in(text: str) -> set[str]:
    found = re.findall(r"(?m)^(?:(?:async +)?(?:def|class) +(\w+)|(\w+) *(?::.*)?=)", text)
    return {"".join(groups) for groups in found}


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _top(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


class Layout:
    def __init__(self, trial: Trial) -> None:
        self.trial, entry = trial, trial.program.entry
        self._project = project = trial.project.for_entry(entry)
        staff = {p: decode(data) for p, data in trial.files.items() if p.endswith(".py")}
        provided = {p: text for p, text in project.sources.items() if p in project.provided}
        self._wanted = _taken_from([*staff.values(), *provided.values()])
        handed_in = {p: text for p, text in project.sources.items() if p not in provided}
        self._by_the_work = _taken_from(handed_in.values())
        self._own = {p: t for p, t in handed_in.items() if not self._is_in_the_way(p, staff)}
        self.home = self._home_of(entry)  # where the tests start, and the course's files go
        self.sources = {p: Source(p, t, p in self._own) for p, t in (self._own | provided).items()}
        self.repairs: list[Repair] = []
        above = (PurePosixPath(self.home), *PurePosixPath(self.home).parents)
        self.folders = [*map(str, above), posixpath.dirname(entry), *project.homes]  # for sys.path
        self.folders += [posixpath.join(self.home, posixpath.dirname(path)) for path in staff]
        wanted = [m for m in self._wanted if not self._is_the_courses(m, [*staff, *provided])]
        is_placed = [self._place(module, wanted) for module in wanted]
        # Or with no queue.py in the work, Python's own would be tested.
        self.uses_the_work = (
            any(is_placed)
            or not self._wanted.keys().isdisjoint(map(_stem, self._own))
            or any(map(_FINDS_FILES.search, (*staff.values(), *provided.values())))
        )
        self.aliases = dict(self._set_apart(handed_in, staff))
        for path, text in staff.items():
            self.sources[posixpath.join(self.home, path)] = Source(path, text, False)

    def _is_in_the_way(self, path: str, staff: Mapping[str, str]) -> bool:
        """Whether a student's file would pass for a part of the tests, of pytest or of Python."""
        name = _stem(path) if _stem(path) != "__init__" else PurePosixPath(path).parent.name
        if name in _NEVER_A_STUDENTS or name in {*map(_top, staff), *map(_stem, staff)}:
            return True
        if name not in sys.stdlib_module_names:
            return False
        modules = [*self._wanted.items(), *self._by_the_work.items()]
        taken = {each for module, names in modules if name in module.split(".") for each in names}
        is_in_a_package = any(
            module == PurePosixPath(path).parent.name and name in names for module, names in modules
        )
        is_empty_package = _stem(path) == "__init__" and bool(taken)
        is_used = is_in_a_package or is_empty_package
        return not is_used and _defined_in(self._project.sources[path]).isdisjoint(taken)

    def _set_apart(
        self, handed_in: Mapping[str, str], staff: Mapping[str, str]
    ) -> Iterator[tuple[str, str]]:
        """Give an alias to each student module, such as utils.py, whose name the tests use too."""
        for name in sorted(self._by_the_work.keys() & set(map(_stem, staff)) - _NEVER_A_STUDENTS):
            paths = [
                p for p in handed_in if _stem(p) == name and handed_in[p] not in staff.values()
            ]
            if paths:
                path, alias = closest(paths, self.trial.program.entry), f"{name}_of_the_work"
                source = Source(path, handed_in[path], True)
                self.sources[posixpath.join(posixpath.dirname(path), f"{alias}.py")] = source
                yield name, alias

    def _is_the_courses(self, module: str, staff: list[str]) -> bool:
        """Whether the course or a library supplies a module.

        A package that the student adds to does not count.
        """
        path = module.replace(".", "/")
        if module.split(".")[0] in {*_NEVER_A_STUDENTS, *LIBRARIES}:
            return True
        if any(f"/{each}".endswith(f"/{path}.py") for each in staff):
            return True
        is_shared = any(f"/{path}/" in f"/{each}" for each in self._own)
        return any(f"/{path}/" in f"/{each}" for each in staff) and not is_shared

    def _home_of(self, entry: str) -> str:
        """The entry's folder, or the one above the package that the tests import it from."""
        parts = entry.split("/")[:-1]
        packages = {module.split(".")[0] for module in self._wanted} - {_stem(entry)}
        packages |= {module.split(".")[0] for module in self._wanted if "." in module}
        inside = [depth for depth, name in enumerate(parts) if name in packages]
        return "/".join(parts[: inside[-1]] if inside else parts)

    def _place(self, module: str, wanted: list[str]) -> bool:
        """See that the student's file for a module is found. False if the module is Python's."""
        path, entry = module.replace(".", "/"), self.trial.program.entry
        exact = [p for p in self._own if f"/{p}".endswith(f"/{path}.py")]
        inside = [p for p in self._own if f"/{path}/" in f"/{p}"]
        if exact and not self._is_another_version(closest(exact, entry), module):
            self.folders.append(closest(exact, entry).removesuffix(f"{path}.py"))
        elif inside and not exact:
            self.folders.append(f"/{closest(inside, entry)}".partition(f"/{path}/")[0].lstrip("/"))
        elif module.split(".")[0] in sys.stdlib_module_names and not exact:
            return False
        elif meant := entry if exact else self._meant_for(module, wanted):
            source = Source(meant, self._project.sources[meant], True)
            self.sources[posixpath.join(self.home, f"{path}.py")] = source
            self.repairs.append(Repair(RepairKind.RENAMED_FOR_STAFF_FILES, meant, f"{path}.py"))
        return True

    def _is_another_version(self, path: str, module: str) -> bool:
        """Whether the entry is another version of this file, as `tank (1).py` is of `tank.py`."""
        entry, sources = self.trial.program.entry, self._project.sources
        is_imported = not {_stem(entry), _stem(path)}.isdisjoint(self._by_the_work)
        if not self.trial.program.is_library or is_imported or entry in self._project.provided:
            return False
        if _stem(entry) in {part for name in self._wanted for part in name.split(".")}:
            return False
        return bool(_defined_in(sources[entry]) & _defined_in(sources[path]) & self._wanted[module])

    def _meant_for(self, module: str, wanted: list[str]) -> str | None:
        """The student's file that a missing module most likely means.

        A file is often named after its student, or handed in without its folder.
        """
        entry, name = self.trial.program.entry, module.rpartition(".")[2]
        own = {*self._own, entry} - self._project.provided
        spare = [path for path in own if _stem(path) not in (*wanted, "__init__")]
        spare.sort(key=lambda path: (path != entry, distance(path, entry)))
        taken = self._wanted[module]
        fitting = [path for path in spare if _stem(path).lower() == name.lower()]
        fitting += [path for path in spare if _defined_in(self._project.sources[path]) & taken]
        others = [each for each in wanted if each.split(".")[0] not in sys.stdlib_module_names]
        is_lone = len(own) == len(others) == 1 and taken.isdisjoint(map(_stem, spare))
        return next(iter(fitting or (spare if is_lone else [])), None)

    @property
    def scripts(self) -> list[str]:
        """The files that the tests load, and take no name from."""
        return [f"{m.rpartition('.')[2]}.py" for m, names in self._wanted.items() if not names]

    def files(self) -> dict[str, bytes]:
        project, entry = self._project, self.trial.program.entry
        data = project.data_seen_from(entry)
        data = overlaid(
            overlaid(data, project.staff_data_for(entry)), staff_data(self.trial, ".py")
        )
        at_home = {posixpath.join(self.home, path): content for path, content in data.items()}
        sources = {p: each.text.encode(errors="replace") for p, each in self.sources.items()}
        staff = {posixpath.join(self.home, p): data for p, data in self.trial.files.items()}
        compiled = (".pyc", ".so")  # which Python would import in place of a source
        theirs = overlaid(project.data, at_home)
        theirs = {path: data for path, data in theirs.items() if not path.endswith(compiled)}
        return overlaid(overlaid(theirs, sources), staff)
