"""JavaScript's regular expressions, respelled for Python's `re` with the flag ASCII."""

import re

_PIECE = re.compile(r"\[(?:\\.|[^\\\]])*\]|\\k<\w+>|\\.|\(\?<?.?|\{,\d*\}|.", re.DOTALL)
_SPACES = r"\s\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_ESCAPES = "bBdDfnrsStuvwWx"
_RESPELLED = {
    "[^]": r"[\s\S]",
    "[]": "(?!)",
    "$": r"\Z",
    ".": r"[^\n\r]",
    r"\s": f"[{_SPACES}]",
    r"\S": f"[^{_SPACES}]",
}


def python_pattern(pattern: str) -> str:
    """The pattern for Python. Raises `re.error` for what either language would refuse."""
    respelled = "".join(map(_piece, _PIECE.findall(pattern)))
    re.compile(respelled, re.ASCII)
    return respelled


def _piece(piece: str) -> str:
    if piece in _RESPELLED:
        return _RESPELLED[piece]
    if piece.startswith("["):
        return "[" + re.sub(r"\\.|[\[&~|]", _in_class, piece[1:], flags=re.DOTALL)
    if piece.startswith(r"\k<"):
        return f"(?P={piece[3:-1]})"
    if piece.startswith("\\"):
        return _escape(piece)
    if piece.startswith("(?") and piece[2:] not in (":", "=", "!", "<=", "<!"):
        if not piece.startswith("(?<"):
            raise re.error(f"JavaScript has no {piece}")
        return f"(?P{piece[2:]}"
    return "\\" + piece if piece.startswith("{,") else piece


def _in_class(found: re.Match[str]) -> str:
    if found[0] == r"\s":
        return _SPACES
    return _escape(found[0]) if found[0].startswith("\\") else "\\" + found[0]


def _escape(piece: str) -> str:
    """An escape for Python. In JavaScript, one with no meaning is just its letter."""
    letter = piece[1:]
    return letter if letter.isalpha() and letter not in _ESCAPES + "c" else piece
