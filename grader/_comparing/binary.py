"""Comparing a written file byte for byte, and showing bytes to a reader."""

from grader._base.text import counted, visible
from grader._comparing.verdict import Judgement, Verdict

_BYTES_AROUND = 6
_BYTES_IN_A_ROW, _ROWS_SHOWN, _ROWS_IN_FULL = 16, 4, 256
_CHUNK = 4096


def judge_binary(name: str, wanted: bytes, written: bytes, most_kb: int) -> Judgement:
    """The verdict on a binary file, which has no near misses and no `Difference` of lines.

    `written` has been cut one byte after `most_kb`.
    """
    if written == wanted:
        return Judgement(Verdict.PASS)
    place, name = _first_difference(wanted, written), visible(name)
    size = f"over {most_kb} KB" if len(written) > most_kb * 1024 else counted(len(written), "byte")
    sizes = f"has {size} instead of {counted(len(wanted), 'byte')}"
    if not written:
        summary = f"The file {name} {sizes}"
    elif place == min(len(wanted), len(written)):
        summary = f"The file {name} starts right, but {sizes}"
    else:
        summary = (
            f"The file {name} first differs at offset {place}, with 0x{written[place]:02x} instead "
            f"of 0x{wanted[place]:02x}" + (f", and {sizes}" if len(wanted) != len(written) else "")
        )
    start = max(0, place - _BYTES_AROUND)
    hint = (
        f"In hexadecimal from offset {start}, where the first byte is offset 0, it should have "
        f"{_around(wanted, start, place)} and has {_around(written, start, place)}"
    )
    return Judgement(Verdict.WRONG_FILE, summary, hint=f"{hint}.")


def _first_difference(first: bytes, second: bytes) -> int:
    shared = min(len(first), len(second))
    for start in range(0, shared, _CHUNK):
        if first[start : start + _CHUNK] != second[start : start + _CHUNK]:
            return next((i for i in range(start, shared) if first[i] != second[i]), shared)
    return shared


def _around(data: bytes, start: int, place: int) -> str:
    here = f"[{data[place]:02x}]" if place < len(data) else "[end of file]"
    after = data[place + 1 : place + 1 + _BYTES_AROUND]
    return " ".join(filter(None, (data[start:place].hex(" "), here, after.hex(" "))))


def hex_dump(data: bytes, *, whole: bool) -> str:
    """The start of the data in hexadecimal, for an example. `whole` shows much more of it."""
    shown = data[: _BYTES_IN_A_ROW * (_ROWS_IN_FULL if whole else _ROWS_SHOWN)]
    rows = (shown[i : i + _BYTES_IN_A_ROW].hex(" ") for i in range(0, len(shown), _BYTES_IN_A_ROW))
    heading = f"(binary, {counted(len(data), 'byte')}; in hexadecimal)"
    return "\n".join([heading, *rows, *["…"] * (len(shown) < len(data))]) + "\n"
