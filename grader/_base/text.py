"""Decoding what people save, and showing what programs print."""

import codecs
import math
import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import takewhile

WESTERN = "cp1252"  # what Windows saves in, unless the course names another encoding
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NAMED_ESCAPES = {"\t": "\\t", "\r": "\\r", "\n": "\\n"}


def encoding_of(data: bytes, legacy: str = WESTERN) -> str:
    """What a byte-order mark says, or else UTF-16, UTF-8 or `legacy`.

    Only UTF-16 with no mark is left to a detector. It refuses a file with one damaged byte, and
    takes short Western files for Chinese, so it is not asked where the bytes leave no doubt.
    """
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    if start.count(0) > len(start) // 4 and (wide := _utf16_byte_order(data)):
        return wide
    try:
        data.decode()
    except UnicodeDecodeError:
        return legacy
    return "utf-8"


def _utf16_byte_order(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    whole_units = data[: len(data) // 2 * 2]
    found = from_bytes(whole_units, cp_isolation=["utf_16_le", "utf_16_be"], threshold=math.inf)
    # Source code is too unlike prose for the detector's own ranking.
    best = max(found, key=lambda each: len(str(each).encode("ascii", "ignore")), default=None)
    return best.encoding.replace("_", "-") if best else None


def decode(data: bytes, legacy: str = WESTERN) -> str:
    """Text with LF line ends, from UTF-8, UTF-16, `legacy`, or UTF-8 and `legacy` mixed."""
    return re.sub(r"\r+\n|\r", "\n", decode_keeping_line_ends(data, legacy))


def decode_keeping_line_ends(data: bytes, legacy: str = WESTERN) -> str:
    encoding = encoding_of(data, legacy)
    if encoding == "utf-8" or encoding.startswith(("utf-16", "utf-32")):
        return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    if codecs.lookup(legacy).name == WESTERN:
        # Western text is next to never UTF-8 by chance, so even one line may mix the two.
        return _STRAY_BYTE.sub(
            lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode(WESTERN, "replace"),
            data.decode(errors="surrogateescape"),
        )
    is_marked = encoding == "utf-8-sig"
    return "".join(_decode_line(line, legacy, is_marked) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes, legacy: str, is_marked_as_utf8: bool) -> str:
    """Polish or Chinese is often valid UTF-8 by chance, but then gives another alphabet."""
    try:
        text = line.decode()
        if not is_marked_as_utf8:
            text.encode(legacy)
    except UnicodeError:
        return line.decode(legacy, "replace")
    return text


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
    letters = unicodedata.normalize("NFKD", text)
    # Latin names only lose their accents, as staff have files and links under those slugs.
    if any(map(_is_of_another_script, letters)):
        from anyascii import anyascii

        letters = anyascii(unicodedata.normalize("NFKC", text)).replace("'", "")
    plain = letters.encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")[:60].rstrip("-")


def _is_of_another_script(char: str) -> bool:
    is_letter = unicodedata.category(char) in ("Lu", "Ll", "Lo")
    return is_letter and not unicodedata.name(char, "").startswith("LATIN")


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
