"""Decoding what people save, and showing what programs print."""

import codecs
import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import takewhile

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NAMED_ESCAPES = {"\t": "\\t", "\r": "\\r", "\n": "\\n"}


def encoding_of(data: bytes) -> str:
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    head = data[:2000]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[0::2])):
        if high_bytes.count(0) > len(head) // 4:
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text with LF line ends, from UTF-8, UTF-16, cp1252, or UTF-8 and cp1252 mixed."""
    return re.sub(r"\r+\n|\r", "\n", decode_keeping_line_ends(data))


def decode_keeping_line_ends(data: bytes) -> str:
    encoding = encoding_of(data)
    if encoding.startswith(("utf-16", "utf-32")):
        return data.decode(encoding, "replace")
    return _STRAY_BYTE.sub(
        lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"),
        data.decode("utf-8-sig", "surrogateescape"),
    )


def visible(text: str) -> str:
    """One line in which every character can be seen and none can steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def as_prose(text: str) -> str:
    """Like `visible_lines`, for what staff write. French needs its no-break spaces, and Persian and
    emoji their joiners."""
    pieces = re.split("([\u00a0\u202f\u200c\u200d])", text)
    return "".join(p if index % 2 else visible_lines(p) for index, p in enumerate(pieces))


def visible_lines(text: str) -> str:
    return "\n".join(visible(line.expandtabs(4)) for line in text.split("\n"))


def _escape(char: str) -> str:
    code = ord(char)
    if _STRAY_BYTE.match(char):
        return f"\\x{code - 0xDC00:02x}"
    return _NAMED_ESCAPES.get(char) or (f"\\x{code:02x}" if code < 0x80 else f"\\u{code:04x}")


def shared_length(*sequences: Sequence[object]) -> int:
    """For how long they all start alike."""
    alike = (len(set(items)) == 1 for items in zip(*sequences, strict=False))
    return sum(takewhile(bool, alike))


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def slug(text: str) -> str:
    """Lower-case ASCII words joined by hyphens: safe as a file name or an id."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")[:60].rstrip("-")


def unique_slug(text: str) -> str:
    """A slug that no other text has, whatever other texts there are."""
    plain = slug(text)
    if plain == text:
        return plain
    return f"{plain or 'student'}-{zlib.crc32(visible(text).encode()):08x}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def points(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
