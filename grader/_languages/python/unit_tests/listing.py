"""The tests that pytest would collect from a file, read from its text alone."""

import ast
import itertools
import math
import posixpath
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from grader._base.errors import InputError
from grader._base.text import decode
from grader._course.pytest_settings import is_named_by, settings_for
from grader._languages.source_text import closest
from grader._languages.unit_testing.framework import GENERATED, UnitTest

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_ALWAYS_OFF = ("skip", "expectedFailure")
_OFF_IF = {"skipif": True, "skipIf": True, "xfail": True, "skipUnless": False}
_OF_THE_MACHINE = {"sys", "os", "platform", "shutil"}
_NAMED_AS_TESTS = re.compile(r"(^|/)test[^/]*$|_test\.py$")


@dataclass(frozen=True)
class _Definition:
    node: ast.AST
    file: str
    is_conditional: bool = False


_Names = dict[str, _Definition]


@lru_cache(maxsize=64)
def parsed(path: str, data: bytes) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(decode(data), path)
    except (SyntaxError, ValueError) as error:
        raise InputError(
            f"The unit tests cannot be listed, as {path} is not valid Python: {error}. Fix it, or "
            "if its syntax is new, install grade with a later Python."
        ) from error


def list_tests(paths: Sequence[str], files: Mapping[str, bytes]) -> list[UnitTest]:
    """The tests in `paths`. An imported file that is not named like a test is only a helper."""
    reader = _Reader(files)
    sources = [p for p in paths if p.endswith(".py") and not p.endswith("conftest.py")]
    for path in sources:
        reader.names_of(path)
    chosen = (p for p in sources if _NAMED_AS_TESTS.search(p) or p not in reader.imported)
    return [test for path in chosen for test in reader.tests_in(path)]


def _last_name(node: ast.AST) -> str:
    """`skip` for `pytest.mark.skip("why")`."""
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "attr", None) or str(getattr(node, "id", ""))


def _statements(body: list[ast.stmt], conditional: bool) -> Iterator[tuple[ast.stmt, bool]]:
    for node in body:
        if isinstance(node, ast.If) and "__main__" in ast.unparse(node.test):
            continue
        if isinstance(node, ast.If | ast.Try | ast.With):
            parts = [node, *getattr(node, "handlers", ())]
            inside = [each for part in parts for each in part.body] + getattr(node, "orelse", [])
            yield from _statements(inside, True)
        else:
            yield node, conditional


def _condition(mark: ast.AST) -> ast.expr | None:
    if not isinstance(mark, ast.Call):
        return None
    return next(iter([*mark.args, *(k.value for k in mark.keywords if k.arg == "condition")]), None)


def _turns_off(mark: ast.AST) -> bool:
    """Whether a mark surely skips a test, or expects it to fail, which tells nothing either."""
    name, condition = _last_name(mark), _condition(mark)
    if name not in _OFF_IF or condition is None:
        return name in (*_ALWAYS_OFF, *_OFF_IF)
    is_known = isinstance(condition, ast.Constant) and not isinstance(condition.value, str)
    return is_known and bool(ast.literal_eval(condition)) == _OFF_IF[name]


def _asks_the_machine(mark: ast.AST) -> bool:
    condition = _condition(mark) if _last_name(mark) in _OFF_IF else None
    used = {n.id for n in ast.walk(condition) if isinstance(n, ast.Name)} if condition else set()
    return bool(used) and used <= _OF_THE_MACHINE


def _opens_with_a_skip(body: list[ast.stmt]) -> bool:
    first = next((n for n in body if not isinstance(getattr(n, "value", 0), ast.Constant)), None)
    call = getattr(first, "value", None) or getattr(first, "exc", None)
    return call is not None and _last_name(call) in ("skip", "skipTest", "SkipTest", "xfail")


def _is_false(definition: _Definition | None) -> bool:
    return bool(definition and getattr(definition.node, "value", True) is False)


def _as_list(node: ast.AST) -> list[ast.AST]:
    return list(node.elts) if isinstance(node, ast.List | ast.Tuple) else [node]


class _Reader:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._names: dict[str, _Names] = {}
        self._bases: dict[ast.AST, list[_Definition]] = {}
        self.imported: set[str] = set()

    def names_of(self, path: str) -> _Names:
        if path not in self._names:
            self._names[path] = {}
            self._define(parsed(path, self._files[path]).body, path, self._names[path])
        return self._names[path]

    def _define(self, body: list[ast.stmt], path: str, names: _Names) -> _Names:
        for node, conditional in _statements(body, False):
            if isinstance(node, ast.ClassDef):
                bases = (self._resolved(base, path) for base in node.bases)
                self._bases[node] = [base for base in bases if base.node is not node]
            if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                names[node.name] = _Definition(node, path, conditional)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name):
                        names[target.id] = self._resolved(node.value, path)
            elif isinstance(node, ast.Delete):
                for target in node.targets:
                    names.pop(getattr(target, "id", ""), None)
            elif isinstance(node, ast.ImportFrom):
                theirs = self._module(node.module or "", path)
                for each in node.names:
                    if each.name == "*":
                        names |= {n: d for n, d in theirs.items() if not n.startswith("_")}
                    else:
                        unknown = _Definition(ast.Name(each.name), path)
                        names[each.asname or each.name] = theirs.get(each.name, unknown)
        return names

    def _module(self, name: str, importer: str) -> _Names:
        wanted = f"/{name.replace('.', '/')}.py"
        homes = [path for path in self._files if f"/{path}".endswith(wanted) and path != importer]
        if not homes:
            return {}
        self.imported.add(home := closest(homes, importer))
        return self.names_of(home)

    def _resolved(self, node: ast.AST, path: str) -> _Definition:
        """What a name stands for, where the course's files say."""
        found = None
        if isinstance(node, ast.Name):
            found = self.names_of(path).get(node.id)
        elif isinstance(node, ast.Attribute):
            holder = self._resolved(node.value, path)
            if isinstance(holder.node, ast.ClassDef):
                found = self._define(holder.node.body, holder.file, {}).get(node.attr)
            else:
                found = self._module(ast.unparse(holder.node), path).get(node.attr)
        return found or _Definition(node, path)

    def _lineage(self, own: _Definition) -> list[_Definition]:
        """A class and its bases, each before those that it overrides."""
        every = [own, *(d for base in self._bases.get(own.node, []) for d in self._lineage(base))]
        return list({each.node: each for each in reversed(every)}.values())[::-1]

    def _marks(self, own: _Definition, names: _Names | None = None) -> list[ast.AST]:
        """A definition's marks, in the order in which they apply."""
        marks = list(reversed(getattr(own.node, "decorator_list", [])))
        marks += _as_list(names["pytestmark"].node) if names and "pytestmark" in names else []
        return [self._resolved(mark, own.file).node for mark in marks]

    def tests_in(self, path: str) -> Iterator[UnitTest]:
        names, tree = self.names_of(path), parsed(path, self._files[path])
        if _is_false(names.get("__test__")):
            return
        marks = self._marks(_Definition(tree, path), names)
        marks += [n.value for n in tree.body if isinstance(n, ast.Expr) and _turns_off(n.value)]
        yield from self._tests_among(names, UnitTest(file=path, name=""), marks)
        if _makes_tests(tree):
            yield UnitTest(file=path, name=GENERATED, is_skipped=any(map(_turns_off, marks)))

    def _tests_among(
        self, names: _Names, parent: UnitTest, marks: list[ast.AST], *, in_unittest: bool = False
    ) -> Iterator[UnitTest]:
        has_tests = any(name.startswith("test") for name in names)
        for name, own in names.items():
            test = replace(
                parent,
                name=f"{parent.name}.{name}".lstrip("."),
                is_conditional=parent.is_conditional or own.is_conditional,
            )
            if in_unittest:
                is_test = name.startswith("test") or (not has_tests and name == "runTest")
            else:
                is_test = self._is_named_by("python_functions", name, parent.file)
            if isinstance(own.node, ast.ClassDef) and not in_unittest:
                yield from self._tests_of_class(name, own, test, marks)
            elif is_test and isinstance(own.node, (*_FUNCTIONS, ast.Lambda)):
                yield from self._tests_of_function(own, test, marks)

    def _is_named_by(self, setting: str, name: str, path: str) -> bool:
        return is_named_by(
            setting, name, self._files.get(settings_for(path, self._files) or "", b"")
        )

    def _tests_of_class(
        self, name: str, own: _Definition, test: UnitTest, outer: list[ast.AST]
    ) -> Iterator[UnitTest]:
        lineage, marks = self._lineage(own), list(outer)
        members: _Names = {}
        for each in reversed(lineage):
            if isinstance(each.node, ast.ClassDef):
                members |= (inside := self._define(each.node.body, each.file, {}))
                marks += self._marks(each, inside)
        bases = [_last_name(each.node) for each in lineage]
        is_unittest = any(base.endswith("TestCase") for base in bases)
        is_named = self._is_named_by("python_classes", name, test.file)
        is_plain = is_named and members.keys().isdisjoint(("__init__", "__new__"))
        is_abstract = "ABC" in bases and any(
            _last_name(mark) == "abstractmethod"
            for m in members.values()
            for mark in self._marks(m)
        )
        if (is_unittest or is_plain) and not (is_abstract or _is_false(members.get("__test__"))):
            yield from self._tests_among(members, test, marks, in_unittest=is_unittest)

    def _tests_of_function(
        self, own: _Definition, test: UnitTest, outer: list[ast.AST]
    ) -> Iterator[UnitTest]:
        marks = self._marks(own)
        if any(_last_name(mark) in ("fixture", "property") for mark in marks):
            return
        every, body = [*marks, *outer], own.node.body if isinstance(own.node, _FUNCTIONS) else []
        is_known = all(re.match(r"(\w+\.)?(mark|mock|patch|skip)", ast.unparse(m)) for m in every)
        conditional_skips = [m for m in every if _last_name(m) in _OFF_IF]
        test = replace(
            test,
            is_skipped=any(map(_turns_off, every)) or _opens_with_a_skip(body),
            skips_by_machine=bool(conditional_skips)
            and all(map(_asks_the_machine, conditional_skips)),
            is_renamed=not is_known,
        )
        lists = [self._values(m, own.file) for m in marks if _last_name(m) == "parametrize"]
        is_inherited = any(_last_name(mark) == "parametrize" for mark in outer)
        if not (lists and all(lists) and is_known) or is_inherited:
            yield test
            return
        count = math.prod(map(len, lists))
        for number, values in enumerate(itertools.product(*lists), 1):
            keywords = (k for value in values for k in getattr(value, "keywords", ()))
            own_marks = (m for k in keywords if k.arg == "marks" for m in _as_list(k.value))
            is_off = test.is_skipped or any(map(_turns_off, own_marks))
            yield replace(test, instance=number, instances=count, is_skipped=is_off)

    def _values(self, mark: ast.AST, path: str) -> list[ast.expr]:
        """The sets of parameters, or none if only running the file could count them."""
        given = list(getattr(mark, "args", []))[1:2]
        given += [k.value for k in getattr(mark, "keywords", ()) if k.arg == "argvalues"]
        if not given:
            return []
        found = self._resolved(given[0], path)
        if found.node is not given[0] and (found.file != path or self._may_change(given[0], path)):
            return []
        values = found.node.elts if isinstance(found.node, ast.List | ast.Tuple) else []
        return [] if any(isinstance(each, ast.Starred) for each in values) else values

    def _may_change(self, name: ast.expr, path: str) -> bool:
        """Whether a list may change: it may unless set once, and only given to `parametrize`."""
        nodes = list(ast.walk(parsed(path, self._files[path])))
        calls = (n for n in nodes if isinstance(n, ast.Call) and _last_name(n) == "parametrize")
        given = {each for call in calls for each in (*call.args, *(k.value for k in call.keywords))}
        uses = [n for n in nodes if isinstance(n, ast.Name) and n.id == getattr(name, "id", "")]
        is_direct = any(
            isinstance(n, ast.Assign) and n.targets[0] in uses and _as_list(n.value) != [n.value]
            for n in nodes
        )
        return not is_direct or sum(each not in given for each in uses) != 1


def _makes_tests(tree: ast.Module) -> bool:
    """Whether code that is in no test sets attributes or globals under a name like a test's."""
    outside = (n for n in tree.body if not getattr(n, "name", "").lower().startswith("test"))
    code = "\n".join(ast.unparse(node) for node in outside if not isinstance(node, ast.ClassDef))
    sets_names = re.search(r"(?<![.\w])(setattr\(|(globals|locals|vars)\(\)\[)", code)
    return bool(sets_names and re.search(r"""['"]test_?(\w*\{|\w*%|['"] \+|\w*_['"] \+)""", code))


def id_of(test: UnitTest) -> str:
    return f"{posixpath.basename(test.file).removesuffix('.py')}.{test.name}"
