"""Whether a file goes into a case as text, or beside it as bytes."""

import codecs
import re

from grader._base.text import decode, is_utf8


def is_text(data: bytes) -> bool:
    """Whether text can stand for a file that a person saved, in whatever encoding."""
    text = decode(data)
    if b"\0" not in data and is_utf8(data):
        return True
    # Small numbers in binary look like UTF-16 that has no mark and no lines.
    has_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    if b"\0" in data and not has_mark and "\n" not in text:
        return False
    return not re.search("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]", text)


def is_plain_text(data: bytes) -> bool:
    """Whether a program wrote just UTF-8 text. Small numbers in binary are valid UTF-8 too."""
    has_controls = re.search(rb"[\0-\x06\x0e-\x1a\x1c-\x1f]", data)
    return not has_controls and is_utf8(data)
