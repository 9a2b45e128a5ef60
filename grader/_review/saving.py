"""Saving what a TA enters, unless the file has changed since the page was shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import yaml

from grader._base.cache import digest
from grader._base.files import locked, read_bytes, write_file
from grader._base.yaml_schema import parse_document
from grader._marking.review import FORMAT, ClassReview, Review


class ChangedElsewhereError(Exception):
    """Another tab, another TA or git has changed the file."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """Text with lines is written as lines, so that a merge can go line by line."""
    has_odd_line_end = any(char in text for char in "\x85\u2028\u2029")
    style = '"' if has_odd_line_end else "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _moment(dumper: yaml.SafeDumper, moment: datetime) -> yaml.Node:
    return _text(dumper, moment.isoformat(" "))


_Dumper.add_representer(str, _text)
_Dumper.add_representer(datetime, _moment)


def version_of(path: Path) -> str:
    return digest(read_bytes(path) if path.exists() else b"")


@contextmanager
def undone_on_error(path: Path) -> Iterator[None]:
    """An entry that cannot be applied is taken back, or it would stop every later page."""
    before = read_bytes(path) if path.exists() else None
    try:
        yield
    except Exception:
        if before is None:
            path.unlink(missing_ok=True)
        else:
            write_file(path, before)
        raise


def save(path: Path, review: Review | ClassReview, seen_version: str) -> None:
    plain = msgspec.to_builtins(review, builtin_types=[datetime])
    text = yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    parse_document(path, text).read(type(review), newest=FORMAT)  # never save what will not open
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.parent):
        if version_of(path) != seen_version:
            raise ChangedElsewhereError
        write_file(path, text)
