"""Reading CSV files as spreadsheets save them, and writing ones that are safe to open."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 12


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: list[list[str]]  # each as wide as the header

    def columns(self, *titles: str) -> list[int]:
        """The indexes of the columns with these titles, in the order asked."""
        have = [title_key(title) for title in self.header]
        return [i for title in titles for i, name in enumerate(have) if name == title_key(title)]

    def cells(self, row: Sequence[str], *titles: str) -> list[str]:
        return [cell for index in self.columns(*titles) if (cell := row[index].strip())]


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").casefold().split())


def title_key(title: str) -> str:
    """A key by which to compare column titles, so that `E-mail` and `Email` are one."""
    return re.sub(r"[\s.-]", "", folded(title))


def read_table(path: Path, is_header: Callable[[list[str], list[str]], bool], what: str) -> Table:
    """Read a table with any usual delimiter, skipping empty rows and any above its header.

    `is_header` is given a row and the one after it. `what` describes the table for an error.
    """
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a zip or a workbook, not a CSV file. Save it as CSV.")
    text = re.sub(r'\A"?sep=."?\n', "", decode(data))
    readings, problem = [], None
    for delimiter in _DELIMITERS:
        # As people type it: `7, "Lee, Zoe"`. Any other file keeps its spaces for the upload.
        is_spaced = text.count(f"{delimiter} ") * 2 > text.count(delimiter)
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=is_spaced
        )
        rows: list[tuple[int, list[str]]] = []
        try:
            rows += ((reader.line_num, row) for row in reader if any(map(str.strip, row)))
        except csv.Error as error:
            if rows and any(is_header(row, []) for _, row in rows[:_HEADER_WITHIN]):
                problem = f"{path}, line {reader.line_num}: not valid CSV ({error})."
            continue
        for start, (_, row) in enumerate(rows[:_HEADER_WITHIN]):
            if is_header(row, rows[start + 1][1] if rows[start + 1 :] else []):
                readings.append(rows[start:])
                break
    if not readings:
        raise InputError(f"{problem or f'{path} does not look like {what}.'} Download it again.")
    (_, header), *body = max(readings, key=lambda rows: len(rows[0][1]))
    while not header[0].strip() and not any(row[0].strip() for _, row in body):
        header, body = header[1:], [(line, row[1:]) for line, row in body]
    while not header[-1].strip():
        header.pop()
    for line, row in body:
        if any(map(str.strip, row[len(header) :])):
            raise InputError(
                f"{path}, line {line}: more cells than the header has. "
                "A name or number with a comma needs quotes. Download the file again."
            )
    padded = [(row + [""] * len(header))[: len(header)] for _, row in body]
    return Table(path, [title.strip() for title in header], padded)


def parse_number(text: str) -> float | None:
    """Read a number such as 20, 20,00 or 1,000.00. None for anything else, even for 1,000."""
    text = re.sub(r"[\s']", "", unicodedata.normalize("NFKC", text))
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", text)
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def escape_formula(text: str) -> str:
    """A cell that no spreadsheet will take for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
