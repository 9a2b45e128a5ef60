"""A described language's `build` or `run` command."""

import re
import shlex
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from grader._course.settings import Words, as_words

_QUOTED = re.compile(r"'[^']*'" + r'|"[^"]*"')
_OF_THE_SHELL = ("cd", "exec", "export", "set", "for", "do", "done", "if", "then", "else", "fi")
_PLACEHOLDER = re.compile(r"(?<!\$)\{(main|folder|name|sources)\}")


class CommandLine:
    """One line that has `&&`, `*` or the like is given to a shell. A list of words never is."""

    def __init__(self, written: Words) -> None:
        self.words = as_words(written)
        is_line = isinstance(written, str) and re.search(r"[&|;<>*]", _QUOTED.sub("", written))
        self._script = written if isinstance(written, str) and is_line else ""

    @property
    def tools(self) -> list[str]:
        """The programs that it needs on the machine, as against those that the build makes."""
        commands = re.split(r"&&|\|\|?|;", _QUOTED.sub("''", self._script)) if self._script else []
        firsts = [each.split()[0] for each in commands if each.strip()] or self.words[:1]
        return [
            word
            for word in firsts
            if re.fullmatch(r"/?\w[\w/+.-]*", word) and word not in _OF_THE_SHELL
        ]

    def filled(self, root: Path, start: str, entry: str, sources: Iterable[str]) -> list[str]:
        """With its placeholders replaced. Paths are whole, so none can pass for an option."""
        values = {
            "main": [str(root / entry)],
            "folder": [str(root / start)],
            "name": [PurePosixPath(entry).stem],
            "sources": [str(root / path) for path in sources],
        }
        if self._script:
            return self._by_a_shell(values)
        argv: list[str] = []
        for word in self.words:
            is_list = word == "{sources}"
            argv += (
                values["sources"]
                if is_list
                else [_PLACEHOLDER.sub(lambda found: values[found[1]][0], word)]
            )
        return [located(argv[0]), *argv[1:]]

    def _by_a_shell(self, values: Mapping[str, list[str]]) -> list[str]:
        """A student's file names reach it as variables, and never as code."""
        folders = [str(Path(located(tool)).parent) for tool in self.tools]
        lines, spelling = [f"PATH={shlex.quote(':'.join([*folders, '']))}$PATH"], {}
        for name, own in values.items():
            lines += [f"{name}{n}={shlex.quote(value)}" for n, value in enumerate(own)]
            spelling[name] = " ".join(f'"${{{name}{n}}}"' for n in range(len(own)))
        script = _PLACEHOLDER.sub(lambda found: spelling[found[1]], self._script.strip())
        return ["/bin/sh", "-c", "\n".join([*lines, f'{script} "$@"']), "sh"]


def located(tool: str) -> str:
    """A sandbox sees an installation, but not always the link that PATH has to it. A link with a
    name of its own stays, as one program may act on the name that it is called by."""
    if not (found := shutil.which(tool)) or tool.startswith("."):
        return tool
    real = Path(found).resolve()
    return str(real if real.name == Path(found).name else Path(found).absolute())
