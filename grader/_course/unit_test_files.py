"""The files of a course's unit tests: those that `unit_tests` names, and what they need."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._course import pytest_settings
from grader._course.settings import Settings
from grader._course.suite import HIDDEN_FOLDER, is_hidden

SOURCE_SUFFIXES = {"python": ".py", "java": ".java"}
USES_A_FRAMEWORK = re.compile(
    r"(?m)^\s*(import|from)\s+(static\s+)?(pytest|unittest|org\.junit|junit\.framework)\b"
)
HIDDEN_ON_GRADESCOPE = re.compile(
    r"""(?m)^\s*@[\w.]*visibility\(\s*["'](hidden|after_)"""
    r"|^\s*@GradedTest\([^{]*?\bvisibility\s*=\s*[\w.]*\b(HIDDEN|AFTER_\w+)\b"
)
_SETS_ITS_SCORE = re.compile(r"(?m)^\s*@[\w.]*partial_credit\(")
_LOADED_BY_PYTEST = ("conftest.py", "__init__.py")
_STAFF_FOLDERS = (HIDDEN_FOLDER, "provided", "reference", "solutions")


def is_named(path: str, names: tuple[str, ...]) -> bool:
    """Whether a group's `unit_tests` name this file, or a folder that holds it."""
    return any(f"{path}/".startswith(f"{posixpath.normpath(name)}/") for name in names)


def load_test_files(
    settings_file: Path, settings: Settings, *, hidden: bool, in_a_kit: bool
) -> dict[str, bytes]:
    """The unit tests' files and those that they need, by path in the assignment's folder."""
    folder, named = settings_file.parent, []
    for name in (posixpath.normpath(n) for group in settings.groups for n in group.unit_tests):
        if settings.language_name not in SOURCE_SUFFIXES:
            raise InputError(
                f"{settings_file}: `unit_tests` is for Python and Java. In another language, "
                "test functions with a case's `code`, or run a framework as a `command`."
            )
        if is_hidden(name) and (not hidden or (in_a_kit and not (folder / name).exists())):
            continue
        is_inside = folder.resolve() in (folder / name).resolve().parents
        found = list(_files_at(folder, name)) if is_inside and not name.startswith("/") else []
        if not found:
            raise InputError(
                f"{settings_file}: '{name}' is no file or folder of files inside {folder}. "
                "Check its path."
            )
        named += found
    solution = settings.reference.solution if settings.reference else ""
    apart = (*_STAFF_FOLDERS, solution or "reference")
    public = with_companions(folder, [path for path in named if not is_hidden(path)], apart)
    secret = with_companions(folder, [path for path in named if is_hidden(path)], apart)
    _require_no_secret_in_the_kit(public, secret, named, settings_file)
    files = dict(sorted((public | secret).items()))
    for path, data in files.items():
        _require_no_lost_meaning(path, data, folder)
    if files and solution:
        _require_no_solution_among(files, folder / solution, settings_file)
    return files


def _require_no_secret_in_the_kit(
    public: Mapping[str, bytes], secret: Mapping[str, bytes], named: list[str], settings_file: Path
) -> None:
    """Refuse a file outside hidden/ that only hidden tests use, unless `unit_tests` names it."""
    codes = code_among(public), code_among({p: secret[p] for p in secret if is_hidden(p)})
    for path in sorted({*public, *secret} - {*named}):
        is_pytests = Path(path).name in (*_LOADED_BY_PYTEST, *pytest_settings.FILE_NAMES)
        is_theirs = path not in public or is_only_for_hidden_tests(path, *codes)
        if is_theirs and not (is_hidden(path) or is_pytests):
            raise InputError(
                f"{settings_file}: only hidden tests use {path}. Move it to "
                f"{HIDDEN_FOLDER}/{path}, or if students may see it, name it in `unit_tests`."
            )


def _require_no_lost_meaning(path: str, data: bytes, folder: Path) -> None:
    """Refuse a test that is meant to be hidden and is not, or that sets its own score."""
    if not _is_source(path):
        return
    text = decode(data)
    if _SETS_ITS_SCORE.search(text):
        raise InputError(
            f"{folder / path} has @partial_credit, and a test here passes or fails whole. Have "
            "that test assert what earns its points."
        )
    is_in_hidden = HIDDEN_FOLDER in map(str.lower, Path(path).parent.parts)
    if not is_hidden(path) and (is_in_hidden or HIDDEN_ON_GRADESCOPE.search(text)):
        raise InputError(
            f"{folder / path} seems meant to be hidden, and students would see it. Only what is in "
            f"{folder / HIDDEN_FOLDER} is hidden, so move it there."
        )


def _files_at(folder: Path, name: str) -> Iterator[str]:
    """The file, or a folder's files, without case files or what editors leave behind."""
    place = folder / name
    for path in [place] if place.is_file() else sorted(place.rglob("*")):
        relative = path.relative_to(folder)
        is_litter = any(p.startswith((".", "__pycache__")) for p in path.relative_to(place).parts)
        is_yaml = path.suffix in (".yaml", ".yml")
        holds_cases = is_yaml and str(relative.parent) in (".", HIDDEN_FOLDER)
        if path.is_file() and not (is_litter or holds_cases):
            yield str(relative)


def with_companions(folder: Path, paths: list[str], apart: tuple[str, ...]) -> dict[str, bytes]:
    """The files, with what pytest loads for them and any file beside or above them that they name.

    A file in one of the folders `apart` is added only if one in that same folder names it.
    """
    files: dict[str, bytes] = {}
    pending = list(dict.fromkeys(paths))
    for path in pending:
        files[path] = read_bytes(folder / path)
        if not _is_source(path):
            continue
        closed = tuple(name for name in apart if not is_named(path, (name,)))
        for name in _named_by(folder, path, decode(files[path])):
            found = _files_at(folder, name)
            pending += [p for p in found if p not in pending and not is_named(p, closed)]
    closed = tuple(name for name in apart if not any(is_named(path, (name,)) for path in paths))
    files |= {path: read_bytes(folder / path) for path in [*_data_above(folder, files, closed)]}
    return dict(sorted(files.items()))


def _named_by(folder: Path, path: str, text: str) -> Iterator[str]:
    own = Path(path)
    if own.suffix == ".py":
        yield from (str(above / name) for above in own.parents for name in _LOADED_BY_PYTEST)
        yield from _settings_above(folder, own)
        code = " ".join(re.findall(r"(?m)^[ \t]*(?:from|import|pytest_plugins)\b.*", text))
    else:
        code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", text)
    words = set(re.findall(r"\w+", code))
    for beside in sorted((folder / own.parent).iterdir()):
        is_imported = beside.stem in words and (beside.suffix == own.suffix or beside.is_dir())
        is_quoted = re.search(rf"""["'/]{re.escape(beside.name)}["'/]""", text)
        if (is_imported or is_quoted) and not beside.name.startswith("."):
            yield str(own.parent / beside.name)
    for above in own.parents[1:]:
        # A helper in another folder of tests, as in `from tests.util import words`.
        for module in re.findall(r"\btests?(?:\.\w+)+", code) if own.suffix == ".py" else ():
            yield str(above / f"{module.replace('.', '/')}.py")


def _data_above(folder: Path, tests: Mapping[str, bytes], closed: tuple[str, ...]) -> Iterator[str]:
    """The data in the folders above these tests that they use in a path, as in `../data`.

    A source file or a lone name there, such as README.md, may well mean the student's.
    """
    text = code_among(tests)
    parents = {above for path in tests if _is_source(path) for above in Path(path).parents[1:]}
    for place in sorted(each for above in parents for each in (folder / above).iterdir()):
        name = re.escape(place.name)
        in_a_path = re.search(
            rf"""["'/]{name}/|/\s*["']?{name}["']|(Path|Paths\.get|Path\.of|File|join|listdir)"""
            rf"""\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*?["']{name}["']""",
            text,
        )
        is_named_here = in_a_path or is_quoted_in(text, place.name)
        if place.is_dir() and is_named_here and not (place / "results.json").exists():
            paths = _files_at(folder, str(place.relative_to(folder)))
            data = [path for path in paths if not (_is_source(path) or is_named(path, closed))]
            named = [path for path in data if is_quoted_in(text, path)]
            yield from named or (data if in_a_path else ())


def _is_source(path: str) -> bool:
    return path.endswith(tuple(SOURCE_SUFFIXES.values()))


def code_among(files: Mapping[str, bytes]) -> str:
    return "\n".join(decode(data) for path, data in files.items() if _is_source(path))


def is_quoted_in(code: str, path: str) -> bool:
    return bool(re.search(rf"""["'/]{re.escape(posixpath.basename(path))}["']""", code))


def is_only_for_hidden_tests(path: str, public_code: str, hidden_code: str) -> bool:
    """Whether only hidden tests name a file of data, though it may lie among the public ones'."""
    if _is_source(path) or not is_quoted_in(hidden_code, path):
        return False
    return not re.search(rf"""["'/]{re.escape(Path(path).stem)}["'.]""", public_code)


def _settings_above(folder: Path, own: Path) -> Iterator[str]:
    for path in (above / name for above in own.parents for name in pytest_settings.FILE_NAMES):
        place = folder / path
        if place.is_file() and pytest_settings.holds_settings(path.name, read_bytes(place)):
            yield str(path)


def _require_no_solution_among(
    files: Mapping[str, bytes], solution: Path, settings_file: Path
) -> None:
    """Refuse a solution among the test files.

    It would be tested in place of every student's work, and handed out in the kit.
    """
    own = {path.name for path in [solution, *solution.rglob("*")]} - set(_LOADED_BY_PYTEST)
    for path, data in files.items():
        if _is_source(path) and Path(path).name in own and not looks_like_tests(path, decode(data)):
            raise InputError(
                f"{settings_file}: {path} lies among the unit tests and has the name of a file of "
                "the reference, so it would be tested in place of students' work. Move it away, "
                "or if it is a helper of the tests, remove it from the reference."
            )


def looks_like_tests(path: str, text: str) -> bool:
    is_plain_pytest = path.endswith(".py") and re.search(r"(?m)^(def test_|class Test)", text)
    is_named_so = re.search(r"(^|/)test[^/]*$|_tests?\.py$", path)
    return bool(USES_A_FRAMEWORK.search(text) or (is_plain_pytest and is_named_so))


def tests_among_provided(settings: Settings, provided: Mapping[str, bytes]) -> list[str]:
    """The files in provided/ that look like tests, if nothing would run them."""
    if settings.main or any(group.unit_tests or group.command for group in settings.groups):
        return []
    sources = (p for p in provided if _is_source(p))
    return [path for path in sources if looks_like_tests(path, decode(provided[path]))]


def without_hidden_names(content: bytes, settings: Settings) -> bytes:
    """assignment.yaml for a kit, with the name of their folder in place of each hidden file's."""
    names = {n for g in settings.groups for n in g.unit_tests if is_hidden(posixpath.normpath(n))}
    if not names:
        return content
    text = decode(content)
    for token in reversed(list(yaml.scan(text))):
        if isinstance(token, yaml.ScalarToken) and token.value in names:
            text = text[: token.start_mark.index] + HIDDEN_FOLDER + text[token.end_mark.index :]
    for name in sorted(names, key=len, reverse=True):  # which comments may hold too
        text = text.replace(name, HIDDEN_FOLDER)
    return text.encode()
