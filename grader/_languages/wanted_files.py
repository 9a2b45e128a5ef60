"""Which files a source loads by name, in the languages that do so."""

import posixpath
import re
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache

_PYTHON_IMPORT = re.compile(
    r"^[ \t]*from[ \t]+\.?(\w+)[\w.]*[ \t]+import\b"
    r"|^[ \t]*import[ \t]+((?:[\w.]+(?: as \w+)?,[ \t]*)*[\w.]+)(?: as \w+)?[ \t]*(?:[#;]|$)"
    r"""|\b(?:import_module|__import__)\(["'](\w+)["']""",
    re.MULTILINE,
)
_PYTHON_PROSE = re.compile(
    r"""#[^\n]*|("{3}|'{3})(?:\\.|[^\\])*?\1|(?P<short>(["'])(?:\\.|[^\\\n])*?\3)""", re.DOTALL
)
_SLASHED_COMMENT = re.compile(r"(?ms)^[ \t]*(?://[^\n]*|/\*.*?\*/)")
_LOADED_PATH = re.compile(
    r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"'  # C and C++
    r"""|\b(?:require|from|import|load)[ (]*["'](\./[^"'\n]+)["']"""  # JavaScript and the like
    r"""|\brequire_relative[ (]*["']([^"'\n]+)["']"""  # Ruby
    r"""|^[ \t]*(?:\.|source)[ \t]+["']?(?:.*/)?([\w-]+\.\w+)["']?[ \t]*$""",  # shells
    re.MULTILINE,
)


@lru_cache(maxsize=256)
def python_code(text: str) -> str:
    """Without comments and triple-quoted text, whose words import nothing."""
    return _PYTHON_PROSE.sub(lambda found: found["short"] or "", text)


def wanted_by(sources: Mapping[str, str], suffixes: tuple[str, ...]) -> set[str]:
    """The names, without folders, of the source files that these load."""
    names: set[str] = set()
    for path, text in sources.items():
        suffix = posixpath.splitext(path)[1]
        for name in _python_modules(text) if suffix == ".py" else _loaded_files(text):
            names.add(name if "." in name else name + suffix)
    return {name for name in names if name.endswith(suffixes)}


def _python_modules(text: str) -> Iterator[str]:
    for groups in _PYTHON_IMPORT.findall(python_code(text)):
        names = re.findall(r"(?:^|,)\s*(\w+)", "".join(groups))
        yield from (name for name in names if name not in (*sys.stdlib_module_names, "__main__"))


def _loaded_files(text: str) -> Iterator[str]:
    paths = _LOADED_PATH.findall(_SLASHED_COMMENT.sub("", text))
    return (posixpath.basename("".join(groups)) for groups in paths)
