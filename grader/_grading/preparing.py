"""What a worker does once for a suite, so that a fault of the set-up stops the run."""

from dataclasses import replace
from functools import partial

from grader._base.cache import digest, harness_digest
from grader._base.errors import InputError
from grader._course.python_settings import is_too_old_for_functions
from grader._course.suite import Suite
from grader._grading.checker import build_checkers
from grader._grading.worker import Worker
from grader._intake.submission import Sources
from grader._kinds.registry import require_tools
from grader._languages.language import Language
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
    """As far as that can be told with no student's work. The rest needs a reference."""
    settings = suite.settings
    fixed = {p: data for p, data in suite.provided.items() if p not in settings.replaceable}
    project = assemble(Sources({}), language.suffixes, fixed, settings.main, settings.encoding)
    if len(project.fixed_entries) != 1:
        return
    toolchain = worker.toolchain(language).fingerprint
    is_valid = digest("a valid driver", suite.fingerprint, toolchain, harness_digest())
    if worker.cache.get(is_valid, bool):
        return
    with worker.compiler(language, settings.limits, alone=True) as compiler:
        plain = replace(compiler, shortcuts=False)
        errors = language.errors_in_driver(plain, project, project.fixed_entries[0])
    if errors:
        raise InputError(
            f"A file in provided/ of {suite.name} is not valid {language.label}, so nothing was "
            f"graded. Fix it.\n{errors}"
        )
    worker.cache.put(is_valid, True)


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
