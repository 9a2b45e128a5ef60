"""Decoding what people save, and showing what programs print."""

import codecs
import math
import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import takewhile

WESTERN = "cp1252"  # what Windows saves in, unless the course names another encoding
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NAMED_ESCAPES = {"\t": "\\t", "\r": "\\r", "\n": "\\n"}


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def encoding_of(data: bytes, legacy: str = WESTERN) -> str:
    """UTF-8 if it is valid, else the UTF-16 or UTF-32 that charset_normalizer finds, or `legacy`.

    Given a wider choice, it takes `°C` in UTF-8 for cp1252, and `Zoë` in cp1252 for UTF-16.
    """
    start = data[:2000]
    unmarked = ["utf_16_le", "utf_16_be"] if start.count(0) > len(start) // 4 else []
    if not unmarked and is_utf8(data):
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    # It refuses everything for half a character or half a surrogate pair.
    sample = re.sub(rb"[\xd8-\xdf]", b"N", start[: len(start) // 2 * 2]) or start
    found = from_bytes(sample, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=math.inf)
    # Its own ranking takes the wrong byte order for short texts.
    best = max(found, key=lambda each: len(str(each).encode("ascii", "ignore")), default=None)
    return best.encoding.replace("_", "-") if best else legacy


def decode(data: bytes, legacy: str = WESTERN) -> str:
    """Text with LF line ends, from UTF-8, UTF-16, `legacy`, or UTF-8 and `legacy` mixed."""
    return re.sub(r"\r+\n|\r", "\n", decode_keeping_line_ends(data, legacy))


def decode_keeping_line_ends(data: bytes, legacy: str = WESTERN) -> str:
    if (encoding := encoding_of(data, legacy)).startswith("utf-"):
        return data.decode(encoding, "replace")
    return _decode_mixed(data, legacy)


def _decode_mixed(data: bytes, legacy: str) -> str:
    """Decode a file that mixes UTF-8 with the `legacy` encoding.

    Read wholly as `legacy`, a UTF-8 file with one pasted byte may not build: `'é'` is then two
    characters. TAs' stored decisions name a digest of this text, so the result must not change.
    """
    is_marked, data = data.startswith(codecs.BOM_UTF8), data.removeprefix(codecs.BOM_UTF8)
    if codecs.lookup(legacy).name == WESTERN:
        # Western text is next to never UTF-8 by chance, so even one line may mix the two.
        return _STRAY_BYTE.sub(
            lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode(WESTERN, "replace"),
            data.decode(errors="surrogateescape"),
        )
    return "".join(_decode_line(line, legacy, is_marked) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes, legacy: str, is_marked_as_utf8: bool) -> str:
    """Decode a line as UTF-8 if that gives letters which `legacy` has too, or else as `legacy`.

    Polish or Chinese is often valid UTF-8 by chance, but then reads as another alphabet.
    """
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
    """`visible_lines` for what staff write, which keeps no-break spaces and joiners.

    French needs the first, and Persian and emoji the second.
    """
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
    """The length of the start that all the sequences have in common."""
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


def readable_slug(text: str) -> str:
    """A slug for people to read, and for no link: it keeps letters such as Ł, ø and ß, in ASCII."""
    if text.isascii():
        return slug(text)
    from anyascii import anyascii

    return slug("".join(anyascii(c) if c.isalpha() and not slug(c) else c for c in text))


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
