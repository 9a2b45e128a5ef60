"""Comparing people's names, which every system writes in its own way."""

import html
import re
import unicodedata


def without_accents(text: str) -> str:
    """The text in lower case, and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(_plain(char) for char in letters if not unicodedata.combining(char))


def _plain(char: str) -> str:
    """`ł` is `l`. Other scripts stay, as 张 and 章 are two names and both are `Zhang`."""
    if char.isascii() or not unicodedata.name(char, "").startswith("LATIN"):
        return char
    from anyascii import anyascii  # slow to import, and seldom needed

    return anyascii(char).lower()


def name_words(name: str) -> list[str]:
    """A name's words, sorted, without accents or punctuation: `O'Neil, Téo` is `Teo ONeil`."""
    return sorted(re.findall(r"[^\W_]+", re.sub("['\u2019`]", "", without_accents(name))))


def as_moodle_writes_it(team: str) -> str:
    """A team's name in a download. Moodle escapes it as HTML, and then drops what a file's name
    may not hold: `Mon 10:30` is `Mon 1030`, and `R&D_crew` is `Ramp;D crew`."""
    escaped = html.escape(html.unescape(team), quote=False).replace("_", " ")
    kept = re.sub(r"""[\x00-\x1f&"`|':\\/]""", "", escaped)
    return " ".join(unicodedata.normalize("NFC", kept).split())


def is_canvas_name_of(file_name: str, full_name: str) -> bool:
    """Whether the start of a Canvas file's name is made of this name's words, run together."""
    rest = "".join(re.findall(r"[^\W_]+", without_accents(file_name)))
    words = sorted(name_words(full_name), key=len, reverse=True)
    # Some sites drop accented letters altogether.
    bare = [
        "".join(filter(str.isascii, word)) for word in re.findall(r"[^\W_]+", full_name.lower())
    ]
    for spelling in (words, sorted(bare, key=len, reverse=True)):
        left = rest
        for word in spelling:
            left = left.replace(word, "", 1)
        if not left:
            return True
    return False
