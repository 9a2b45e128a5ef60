"""Choosing the C or C++ files that one main needs, and mending what only Windows forgives."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from grader._base.facts import Repair, RepairKind
from grader._languages.cpp.mains import has_main, has_optional_main, with_int_main, without_main
from grader._languages.cpp.windows import STAND_IN_FOLDER, STAND_INS
from grader._languages.project import Project
from grader._languages.source_text import chosen_over, closest, code_only, looks_spare

_UNITS = (".cpp", ".cc", ".cxx", ".c++", ".c")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]', re.MULTILINE)
# A student's own String.h or Float.h must not take the place of the system's.
_ALWAYS_THE_SYSTEMS = {f"{n}.h" for n in ("string", "math", "time", "limits", "stdio", "stdlib")}
_SYSTEM_HEADER = re.compile(
    r"(sys|bits|linux|net|netinet|arpa)/.*|("
    r"assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|signal"
    r"|std(align|arg|atomic|bool|def|int|io|lib|noreturn)|strings?|tgmath|threads|time|uchar|wchar"
    r"|wctype|dirent|dlfcn|err|error|fcntl|getopt|glob|grp|libgen|link|malloc|memory|netdb|paths"
    r"|poll|pthread|pwd|regex|sched|search|semaphore|termios|unistd|values|wait"
    r")\.h"
)


def entries(sources: Mapping[str, str]) -> list[str]:
    mains = [path for path, text in sources.items() if has_main(text)]
    return [path for path in mains if path.endswith(_UNITS)] or mains


def _includes(text: str) -> list[re.Match[str]]:
    code = code_only(text)
    return [found for found in _INCLUDE.finditer(text) if "#" in code[slice(*found.span())]]


def _is_always_the_systems(include: re.Match[str]) -> bool:
    """A name such as <vector> has no suffix, so it is no source of a student's."""
    return include[1] == "<" and (include[2] in _ALWAYS_THE_SYSTEMS or "." not in include[2])


def opening_headers(text: str) -> set[str]:
    """The library headers that a file includes before anything else, such as a #define."""
    opening = re.match(r"(?:\s*#[ \t]*include[ \t]*<[\w./+]+>)*", code_only(text))
    # A backslash can join the next line to a comment, and so take an #include away.
    if not opening or re.search(r"\\\s*\n", text[: opening.end()]):
        return set()
    return set(re.findall(r"<(.+?)>", opening[0]))


class RepairedSources:
    """A project's sources, with every include pointing at a file that exists here."""

    def __init__(self, project: Project, entry: str) -> None:
        self._project, self._entry = project, entry
        self.files = dict(project.sources)
        self.repairs: dict[str, list[Repair]] = {path: [] for path in self.files}
        # With the file that each one brings in. They count only if the compiler reads it.
        self.include_repairs: dict[str, list[tuple[str, Repair]]] = {p: [] for p in self.files}
        self._included: dict[str, list[str]] = {path: [] for path in self.files}
        self._by_name: dict[str, list[str]] = {}
        for path in project.sources:
            self._by_name.setdefault(posixpath.basename(path).lower(), []).append(path)
        for path in project.sources:
            self._mend_includes(path)
            self._mend_main(path)

    def _mend_includes(self, path: str) -> None:
        text, folder = self.files[path], posixpath.dirname(path)
        for include in reversed(_includes(text)):
            if target := self._target_of(path, include[2], is_library=include[1] == "<"):
                relative = posixpath.relpath(f"/{target}", f"/{folder}")
                text = f'{text[: include.start(1)]}"{relative}"{text[include.end() :]}'
        self.files[path] = text

    def _target_of(self, path: str, written: str, *, is_library: bool) -> str | None:
        """The project's file or the stand-in that an #include means, if any."""
        wanted = written.replace("\\", "/")
        name = posixpath.basename(wanted).lower()
        target = self._find(path, wanted)
        if target and _SYSTEM_HEADER.fullmatch(wanted):
            is_exact = f"/{target}".endswith(f"/{wanted}")
            # In quotes, "string.h" may mean String.h, unless this file has that one as well.
            named = {posixpath.basename(each[2]) for each in _includes(self._project.sources[path])}
            has_both = not is_exact and posixpath.basename(target) in named
            is_the_systems = is_library and (wanted in _ALWAYS_THE_SYSTEMS or not is_exact)
            target = None if is_the_systems or has_both or target == path else target
        if target:
            self._included[path].append(target)
            if not f"/{target}".endswith("/" + written.lstrip("./")):
                repair = Repair(RepairKind.INCLUDE_MENDED, path, f"{target} for #include {written}")
                self.include_repairs[path].append((target, repair))
        elif name in STAND_INS:
            target = f"{STAND_IN_FOLDER}/{name}"
            self.files[target] = STAND_INS[name]
            repair = Repair(RepairKind.STAND_IN_HEADER, path, written)
            self.include_repairs[path].append((target, repair))
        return target

    def _mend_main(self, path: str) -> None:
        text, provided = self.files[path], self._project.provided
        if self._entry in provided and path not in provided and has_main(text):
            self.files[path] = without_main(text)
            driver = posixpath.basename(self._entry)
            self.repairs[path].append(Repair(RepairKind.OWN_MAIN_UNUSED, path, driver))
            return
        odd = re.search(r"\b(?:void\s+(?:_t)?main|int\s+_tmain)(?=\s*\()", code_only(text))
        if odd:
            self.files[path] = with_int_main(text, odd)
            self.repairs[path].append(
                Repair(RepairKind.MAIN_MENDED, path, " ".join(odd[0].split()))
            )

    def _find(self, user: str, wanted: str) -> str | None:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(user), wanted))
        if beside in self._project.sources:
            return beside
        namesakes = self._by_name.get(posixpath.basename(wanted).lower(), [])
        exact = [path for path in namesakes if f"/{path}".endswith("/" + wanted.lstrip("./"))]
        return closest(exact or namesakes, to=user) if namesakes else None

    def reach(self, units: list[str]) -> list[str]:
        """The units and all that they include."""
        found = list(units)
        for path in found:
            found += [other for other in dict.fromkeys(self._included[path]) if other not in found]
        return found

    def may_include_more(self, unit: str) -> bool:
        """Whether a file that is not here could take the place of one that the unit includes, as a
        student's complex.h does of the system's."""
        texts = {path: self._project.sources[path] for path in self.reach([unit])}
        return any("__has_include" in text for text in texts.values()) or any(
            not (_is_always_the_systems(include) or self._find(path, include[2]))
            for path, text in texts.items()
            for include in _includes(text)
        )

    def unit_choices(self) -> list[list[str]]:
        """Sets of files to link, likeliest first: one of each name, those that are not backups or
        tests, those paired with a header in use, the entry alone, and even those that are included.
        The course's are in all."""
        entry = self._entry
        sources = {path: self.files[path] for path in self._project.sources}
        programs = [path for path in entries(sources) if not has_optional_main(sources[path])]
        units = [p for p in sources if p.endswith(_UNITS) and p not in (entry, *programs)]
        unique = [path for path in units if path == closest(self._namesakes(path), to=entry)]
        folder = f"{posixpath.dirname(entry)}/"
        current = [path for path in units if not looks_spare(path.removeprefix(folder))]
        staff = [path for path in units if path in self._project.provided]
        sets = [unique, current, self._paired_with_headers(unique), []]
        choices = [self._linked([*others, *staff]) for others in sets]
        choices.append([entry, *sorted({*unique, *staff})])  # an #include may be under an #if
        return [units for index, units in enumerate(choices) if units not in choices[:index]]

    def _paired_with_headers(self, units: list[str]) -> list[str]:
        paired: list[str] = []
        while True:
            stems = {_stem(path) for path in self.reach([self._entry, *paired])}
            more = [path for path in units if path not in paired and _stem(path) in stems]
            if not more:
                return paired
            paired += more

    def _namesakes(self, path: str) -> list[str]:
        return self._by_name[posixpath.basename(path).lower()]

    def _linked(self, others: list[str]) -> list[str]:
        """The entry and the others, without those that come in through an #include."""
        reached = self.reach([self._entry, *others])
        included = {each for path in reached for each in self._included[path]}
        return [self._entry, *sorted(set(others) - included)]

    def choices_among_copies(self, units: list[str]) -> Iterator[Repair]:
        for unit in units[1:]:
            rivals = set(self._namesakes(unit)) - set(units)
            yield from chosen_over(unit, rivals, self._project.sources)


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].lower()
