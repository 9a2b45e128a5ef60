"""Reading what `reporting.c` wrote. A program could have written it too, so nothing is assumed."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader._languages.compiler import SOURCE_FOLDER, Compiler
from grader._languages.source_text import CODE_FILE

_FRAME = re.compile(r"(?m)^ +#(\d{1,3}) 0x([0-9a-f]{1,16})\b")
_GRAVEST_FIRST = ("address", "undefined", "library", "leak", "unfreed")
_MOST_ADDRESSES = 800
# The sanitizer's `new` cannot throw, so it ends a program that might have caught that.
_REFUSED_ALLOCATION = re.compile(r"SUMMARY: \w+: (out-of-memory|allocation-size-too-big)")


@dataclass(frozen=True)
class Place:
    file: str  # CODE_FILE in a case's code, and empty in a library
    line: int = 0


Stack = list[Place]
"""The innermost call first."""


@dataclass(frozen=True)
class Report:
    """One error, as its finder told it."""

    finder: str  # one of _GRAVEST_FIRST
    fields: list[str]  # of its heading
    text: str

    def addresses(self, after: str = "") -> list[list[str]]:
        """The addresses of each stack that follows the words `after`."""
        stacks: list[list[str]] = []
        text = self.text.partition(after)[2] if after else self.text
        for number, address in _FRAME.findall(text):
            stacks += [[]] if number == "0" or not stacks else []
            stacks[-1].append(address)
        return stacks

    def stacks(self, places: Mapping[str, Place], after: str = "") -> list[Stack]:
        stacks = self.addresses(after)
        return [[places.get(address, Place("")) for address in each] for each in stacks] or [[]]


def gravest_report(written: str) -> Report | None:
    reports = []
    for part in re.split(r"(?m)^@", written)[1:]:
        heading, _, text = part.partition("\n")
        finder, *fields = heading.split("\t")
        if finder in _GRAVEST_FIRST and not _REFUSED_ALLOCATION.search(text):
            reports.append(Report(finder, [*fields, "", "", "", ""], text))
    return min(reports, key=lambda each: _GRAVEST_FIRST.index(each.finder), default=None)


def was_checked_to_its_end(written: str) -> bool:
    return "@ended\n" in written


def was_refused_memory(written: str) -> bool:
    return bool(_REFUSED_ALLOCATION.search(written))


def places_of(addresses: Iterable[str], executable: Path, compiler: Compiler) -> dict[str, Place]:
    """The file and line of each address that lies in the sources."""
    tool = compiler.find_tool("addr2line")
    wanted = list(addresses)[:_MOST_ADDRESSES]
    if not (tool and wanted):
        return {}
    said = compiler.run(tool, "-a", "-e", executable, *wanted).text
    places = {}
    for address, where in re.findall(r"(?m)^0x0*([0-9a-f]+)\n(.*)", said):
        if found := re.search(rf"/work/(?:\./)?{SOURCE_FOLDER}/(.+):([1-9]\d*)", where):
            places[address] = Place(posixpath.normpath(found[1]), int(found[2]))
        elif where.lstrip("/").startswith(CODE_FILE):
            places[address] = Place(CODE_FILE)
    return places
