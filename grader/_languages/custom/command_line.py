"""A described language's `build` or `run` command."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from grader._course.settings import Words, as_words

_QUOTED = re.compile(r"\\.|'[^']*'" + r'|"(?:\\.|[^"\\])*"', re.DOTALL)
_FOR_A_SHELL = re.compile(r"[&|;<>*$`\n]|^\w+=|^(cd|exec|!) ")
_CONTINUATION = re.compile(r"(?<!\\)\n(?=\s*(-|\{sources\}))")  # no command starts so
_BARE_IN_A_LIST = re.compile(r"&&|\|\|?|[<>]|2>&1|(\{folder\}/)?[\w/]*\*\.\w+")
_SIMPLE_COMMAND = re.compile(r"(?:[<>]&|[^&|;()\n])+")
_OF_THE_SHELL = (
    *("cd", "exec", "export", "set", "unset", "ulimit", "umask", "exit", "command", "eval"),
    *("for", "while", "until", "do", "done", "if", "then", "elif", "else", "fi", "case", "esac"),
)
_PLACEHOLDER = re.compile(r"(?<!\$)\{(main|folder|name|sources)\}")


class CommandLine:
    """A command as staff wrote it. A shell runs one with `&&`, `*.c`, several lines or the like."""

    def __init__(self, written: Words, locate: Callable[[str], str] | None = None) -> None:
        self.words, self._locate = as_words(written), locate or located
        if isinstance(written, str):
            line = _CONTINUATION.sub(" ", written.strip())
            is_script = bool(_FOR_A_SHELL.search(_masked(line))) or '"$@"' in line.split()
        else:
            line = " ".join(w if _BARE_IN_A_LIST.fullmatch(w) else shlex.quote(w) for w in written)
            is_script = any(map(_BARE_IN_A_LIST.fullmatch, written))
        self.script = line if is_script else ""

    def uses(self, *placeholders: str) -> bool:
        return not set(placeholders).isdisjoint(_PLACEHOLDER.findall(" ".join(self.words)))

    @property
    def tools(self) -> list[str]:
        """The programs that it needs on the machine, as against those that the build makes."""
        commands = _SIMPLE_COMMAND.findall(_masked(self.script))
        firsts = [word for each in commands for word in _without_variables(each).split()[:1]]
        return [
            word
            for word in (firsts if self.script else self.words[:1])
            if re.fullmatch(r"(/[\w/+.-]+)?\w[\w+.-]*", word) and word not in _OF_THE_SHELL
        ]

    def filled(self, root: Path, start: str, entry: str, sources: Iterable[str]) -> list[str]:
        """The command with its placeholders replaced. Paths are absolute, so none is an option."""
        values = {
            "main": [str(root / entry)],
            "folder": [str(root / start)],
            "name": [PurePosixPath(entry).stem],
            "sources": [str(root / path) for path in sources],
        }
        if self.script:
            return self._by_a_shell(values)
        argv: list[str] = []
        for word in self.words:
            is_list = word == "{sources}"
            argv += (
                values["sources"]
                if is_list
                else [_PLACEHOLDER.sub(lambda found: values[found[1]][0], word)]
            )
        return [self._locate(argv[0]), *argv[1:]]

    def _by_a_shell(self, values: Mapping[str, list[str]]) -> list[str]:
        """The command as a script. A student's file names reach it as variables, not as code."""
        folders = [str(Path(self._locate(tool)).parent) for tool in self.tools]
        # Of several lines, one that fails must fail the whole.
        lines = ["set -e"] if "\n" in self.script else []
        lines.append(f"PATH={shlex.quote(':'.join([*folders, '']))}$PATH")
        for name, own in values.items():
            lines += [f"{name}{n}={shlex.quote(value)}" for n, value in enumerate(own)]
        script = _with_arguments(self.script)

        def variables(found: re.Match[str]) -> str:
            around = (q for q in _QUOTED.finditer(script) if q.start() < found.start() < q.end())
            quote = next((each[0][0] for each in around if each[0][0] in "'\""), "")
            count = len(values[found[1]])
            return quote + " ".join(f'"${{{found[1]}{n}}}"' for n in range(count)) + quote

        return ["/bin/sh", "-c", "\n".join([*lines, _PLACEHOLDER.sub(variables, script)]), "sh"]


def _masked(script: str) -> str:
    """The script with its quotes and comments blanked, and every position kept."""
    plain = _QUOTED.sub(lambda q: (" " if q[0] == "\\\n" else "'") * len(q[0]), script)
    return re.sub(r"(?<!\S)#.*", lambda comment: " " * len(comment[0]), plain)


def _without_variables(command: str) -> str:
    return re.sub(r"^\s*(! +)?(\w+=\S*\s*)*", "", command)


def _with_arguments(script: str) -> str:
    """Add a case's arguments to the command that starts the program, as in `./prog | sort`."""
    commands = [each for each in _SIMPLE_COMMAND.finditer(_masked(script)) if each[0].strip()]

    def starts_the_program(command: re.Match[str]) -> bool:
        text = _without_variables(script[slice(*command.span())]).removeprefix("exec ")
        return bool(re.search(r"\{(main|name|sources)\}|^[^\s/]+/", text))

    chosen: Sequence[re.Match[str]] = [*filter(starts_the_program, commands)] or commands
    if re.search(r"\$[@*1]", script) or not chosen:
        return script
    end = chosen[-1].start() + len(chosen[-1][0].rstrip())
    if chosen[-1][0].split()[0] in ("done", "fi", "esac", "}"):
        return script
    return f'{script[:end]} "$@"{script[end:]}'


def located(tool: str) -> str:
    """The path to start a tool by in a sandbox, which may not see the link that PATH has to it.

    A link with a name of its own is kept, as a program may act on the name that it is called by.
    """
    if ("/" in tool and not tool.startswith("/")) or not (found := shutil.which(tool)):
        return tool
    real = Path(found).resolve()
    if real.name == "rustup" and (chosen := _chosen_by_rustup(real, Path(found).name)):
        return chosen
    return str(real if real.name == Path(found).name else Path(found).absolute())


@cache
def _chosen_by_rustup(rustup: Path, tool: str) -> str:
    """The tool that rustup would run. It keeps that choice in the home folder, which is hidden."""
    said = subprocess.run([rustup, "which", tool], capture_output=True, text=True, cwd="/")
    return said.stdout.strip() if said.returncode == 0 else ""
