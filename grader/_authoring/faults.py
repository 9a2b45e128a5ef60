"""Seeded faults: small edits that turn the reference into a student's wrong program."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from grader._base.yaml_schema import load_document
from grader._intake.submission import Sources

FORMAT = 1


class _Fault(Struct):
    title: str
    replace: Annotated[str, Meta(min_length=1)]
    replacement: str


class _FaultFile(Struct):
    format: int = FORMAT
    faults: tuple[_Fault, ...] = ()


def faulty_versions(path: Path, reference: Sources) -> Iterator[tuple[str, Sources]]:
    if not path.exists():
        return
    document = load_document(path)
    written = document.read(_FaultFile, newest=FORMAT, spelling={"replacement": "with"})
    for index, fault in enumerate(written.faults):
        times = sum(text.count(fault.replace) for text in reference.files.values())
        if times != 1:
            document.fail(
                document.find("faults", index, "replace"),
                f"this text stands {times} times in the reference, not once. Update the fault.",
            )
        files = {n: t.replace(fault.replace, fault.replacement) for n, t in reference.files.items()}
        yield fault.title, replace(reference, files=files)
