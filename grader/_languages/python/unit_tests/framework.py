"""Starting pytest, which runs unittest's tests too, on the students' interpreter."""

import dataclasses
import json
import posixpath
import signal
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader._base.cache import digest
from grader._base.errors import HarnessError, InputError
from grader._course.pytest_settings import require_no_choosing_options, settings_for
from grader._course.suite import Suite
from grader._languages.compiler import SOURCE_FOLDER, Compiler
from grader._languages.language import InstalledProgram
from grader._languages.python.forking import LOADING_WORK, RUN_CODE
from grader._languages.python.loading_work import is_left_over
from grader._languages.python.unit_tests import listing
from grader._languages.python.unit_tests.layout import LIBRARIES, Layout
from grader._languages.tools import install_on_first_use
from grader._languages.unit_testing.framework import Ending, Failure, Launch, Trial, UnitTest
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command

# pytest, and what it imports on some version of Python.
_MODULES = (
    *("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments"),
    *("exceptiongroup", "tomli", "typing_extensions"),
)
_OF_PYGMENTS = ("lexers", "formatters", "styles")  # folders of which pytest uses next to nothing
_IN_USE = ("__init__", "_mapping", "python", "diff", "terminal")
_SCRIPTS = ("run_pytest.py", "tested_work.py", "deferred_imports.py")
_START = "import sys; sys.path[0] = sys.argv[1]; import run_pytest; run_pytest.main()"
_OWN_MEMORY_MB = 128  # for pytest, and for the process that each round is forked from
_UNUSED = Failure(
    Ending.MISSING, "None of your files has the name of a module that the tests import"
)


class Pytest:
    def list_tests(self, paths: Sequence[str], files: Mapping[str, bytes]) -> list[UnitTest]:
        return listing.list_tests(paths, files)

    def id_of(self, test: UnitTest) -> str:
        return listing.id_of(test)

    def folders_to_show(self) -> list[Path]:
        return []

    def require_tools(self, suite: Suite) -> None:
        if not find_spec("pytest"):
            raise HarnessError("pytest is missing, so nothing was graded. Install grade again.")
        files = suite.test_files
        for path in filter(None, dict.fromkeys(settings_for(each, files) for each in files)):
            require_no_choosing_options(path, files[path])

    def shares_a_process_by(self, file: str, files: Mapping[str, bytes]) -> object:
        return settings_for(file, files)

    def launch(self, compiler: Compiler, trial: Trial) -> Launch:
        tools = install_on_first_use(compiler, f"pytest-{_version()}", _make_tools)
        if not tools.exists():
            raise HarnessError("pytest could not be copied for the sandbox. Is the disk full?")
        layout, work = Layout(trial), compiler.sandbox.work
        # The interpreter is started just as it is for a case's code.
        invocation = Invocation(code="pass", piped=b"", errors_apart=True, limits=trial.limits)
        command = trial.language.command(
            InstalledProgram(trial.program, work, compiler), invocation
        )
        options = command.argv[
            : next(i for i, w in enumerate(command.argv) if w.endswith(RUN_CODE))
        ]
        setup = {
            "work": str(work),
            "folders": list(dict.fromkeys(str(work / folder) for folder in layout.folders)),
            "own": [str(work / path) for path, each in layout.sources.items() if each.is_own],
            "scripts": layout.scripts,
            "aliases": layout.aliases,
            "libraries": sorted(LIBRARIES),
            "settings": settings_for(trial.test_files[0], trial.files),
        }
        # Only the course's packages can hold plugins, and looking for any takes time.
        no_plugins = {} if compiler.toolchain.packages else {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

        def started(**more: bool) -> Command:
            return dataclasses.replace(
                command,
                argv=[*options, "-c", _START, str(tools), json.dumps(setup | more)],
                folder=layout.home,
                environment={**command.environment, **no_plugins},
                memory_mb=command.memory_mb + _OWN_MEMORY_MB,
                processes=command.processes + 1,
            )

        skips = any(_has_leftovers(each.text) for each in layout.sources.values() if each.is_own)
        return Launch(
            command=started(skips_leftovers=True),
            with_nothing_skipped=started(skips_leftovers=False) if skips else None,
            orders={file: file for file in trial.test_files},
            files=layout.files(),
            restores_files=True,
            asks_where=signal.SIGURG,  # which any program that a test has started ignores
            sources={posixpath.join(work, path): each for path, each in layout.sources.items()},
            unbuilt={} if layout.uses_the_work else dict.fromkeys(trial.test_files, _UNUSED),
            repairs=tuple(layout.repairs),
        )


def _has_leftovers(text: str) -> bool:
    try:
        return any(map(is_left_over, listing.parsed("work.py", text.encode(errors="replace")).body))
    except (InputError, RecursionError):  # the students' Python may know newer syntax
        return True


def _places() -> list[Path]:
    specs = filter(None, map(find_spec, _MODULES))
    origins = (Path(spec.origin) for spec in specs if spec.origin)
    return [path.parent if path.name == "__init__.py" else path for path in origins]


@cache
def _version() -> str:
    """A digest that changes when pytest does. Asking each package's metadata would be slower."""
    return digest([(str(place), place.stat().st_mtime_ns) for place in _places()])[:12]


def _for_python_3_10(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The modules that pytest needs on Python 3.10, and that a later Python does not install."""
    more = {}
    if "exceptiongroup/__init__.py" not in files:
        more["exceptiongroup.py"] = Path(__file__).with_name("exception_groups.py").read_bytes()
    if "tomli/__init__.py" not in files and (spec := find_spec("tomllib")) and spec.origin:
        more |= {f"tomli/{p.name}": p.read_bytes() for p in Path(spec.origin).parent.glob("*.py")}
    return more


def _make_tools(compiler: Compiler) -> dict[str, bytes]:
    """pytest and our scripts, with bytecode, which saves seconds and no sandbox can write."""
    here = Path(__file__).parent
    files = {
        path.name: path.read_bytes()
        for path in (*map(here.joinpath, _SCRIPTS), here.parent / LOADING_WORK)
    }
    for place in _places():
        for path in [place] if place.is_file() else place.rglob("*.py"):
            if path.parent.name not in _OF_PYGMENTS or path.stem in _IN_USE:
                files[str(path.relative_to(place.parent))] = path.read_bytes()
    files = _for_python_3_10(files) | files
    compiler.lay_out({}, files)
    words = ("-I", "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash")
    compiler.run(compiler.toolchain.executable, *words, SOURCE_FOLDER)
    return compiler.products(SOURCE_FOLDER)
