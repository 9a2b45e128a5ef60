"""What a worker does once for a suite, so that a fault of the set-up stops the run."""

from functools import partial

from grader._base.errors import InputError
from grader._course.python_settings import is_too_old_for_functions
from grader._course.suite import Suite
from grader._grading.checker import build_checkers
from grader._grading.worker import Worker
from grader._intake.submission import Sources
from grader._kinds.registry import require_tools
from grader._languages.language import Language
from grader._languages.program import BuildFailure
from grader._languages.project import assemble
from grader._languages.registry import languages_for, own_language


def prepare_tests(worker: Worker, suite: Suite) -> None:
    _require_python(worker, suite)
    build_checkers(worker, suite)
    language = own_language(suite.settings)
    if suite.fingerprint not in worker.ready_for and worker.has_toolchain(language):
        worker.prepare([language], prove=False)
        _require_a_valid_driver(worker, suite, language)
        require_tools(suite, language, partial(worker.compiler, language, alone=True))
        worker.ready_for.add(suite.fingerprint)


def _require_a_valid_driver(worker: Worker, suite: Suite, language: Language) -> None:
    """Python's syntax can be checked with no student's work. Other languages need a reference."""
    settings = suite.settings
    if language.name != "python":
        return
    fixed = {p: data for p, data in suite.provided.items() if p not in settings.replaceable}
    project = assemble(Sources({}), language.suffixes, fixed, encoding=settings.encoding)
    if settings.main not in project.sources:
        return
    with worker.compiler(language, settings.limits, alone=True) as compiler:
        built = language.build(compiler, project, settings.main)
    if isinstance(built, BuildFailure):
        raise InputError(
            f"A file in provided/ of {suite.name} is not valid Python, so nothing was graded. "
            f"Fix it.\n{built.errors}"
        )


def _require_python(worker: Worker, suite: Suite) -> None:
    settings = suite.settings
    if not settings.sets_up_python:
        return
    is_old = settings.language == "python" and is_too_old_for_functions(settings.python)
    if is_old and suite.calls_functions:
        raise InputError(
            f"A case's `code` and unit tests need Python 3.10 or later, and {suite.name} names "
            f"{settings.python}. Change `python` in its assignment.yaml."
        )
    worker.toolchain(languages_for(settings)["python"])
