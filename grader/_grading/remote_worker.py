"""What runs on a cluster's worker, which shares no folder with the TA's machine."""

import atexit
import threading
from contextlib import ExitStack
from dataclasses import dataclass, replace

from grader._base.cache import digest, harness_digest
from grader._base.errors import HarnessError, InputError
from grader._course.settings import Settings
from grader._grading.built_submission import open_submission
from grader._grading.job import Job, Runs
from grader._grading.preparing import prepare_tests
from grader._grading.worker import Worker, open_bare_worker
from grader._languages.registry import languages_for
from grader._sandbox.isolation import LEVELS


@dataclass(frozen=True)
class Demands:
    """What a worker must have, to give the results that the TA's machine would."""

    settings: Settings
    language: str
    compiler: str  # see `versions_for`
    level: str
    harness: str
    shortcuts: bool


_workers: dict[str, Worker] = {}
_preparing = threading.Lock()
_cleanup = ExitStack()
atexit.register(_cleanup.close)


def versions_for(worker: Worker, settings: Settings, language: str) -> str:
    """Of the work's compiler, and of the Python and packages that the assignment names."""
    names = dict.fromkeys([language, *["python"] * settings.sets_up_python])
    return " and ".join(worker.toolchain(languages_for(settings)[name]).version for name in names)


def _proved_worker(demands: Demands) -> Worker:
    if demands.harness != harness_digest():
        raise HarnessError("it has another version of grade")
    key = digest(replace(demands, settings=demands.settings.without_staff_policy()))
    if key not in _workers:
        _workers[key] = _cleanup.enter_context(open_bare_worker([demands.settings]))
    worker, language = _workers[key], languages_for(demands.settings)[demands.language]
    isolation = worker.setup.isolation
    if not isolation.is_guarded or LEVELS.index(isolation.level) > LEVELS.index(demands.level):
        raise HarnessError(f"its sandbox level is '{isolation.level}', and ours '{demands.level}'")
    if (version := versions_for(worker, demands.settings, demands.language)) != demands.compiler:
        raise HarnessError(f"it has {version}, and we have {demands.compiler}")
    worker.shortcuts = demands.shortcuts
    worker.prepare([language])
    return worker


def objection(demands: Demands) -> str:
    """Why this worker will not do, or nothing."""
    try:
        with _preparing:
            _proved_worker(demands)
    except (HarnessError, InputError, OSError) as error:
        return str(error)
    return ""


def grade_here(demands: Demands, job: Job) -> tuple[Runs, bool]:
    """The result, and whether it is fit to be cached."""
    with _preparing:
        worker = _proved_worker(demands)
        prepare_tests(worker, job.suite)
    with open_submission(worker, job) as submission:
        return submission.explained(submission.runs()), not submission.was_overloaded
