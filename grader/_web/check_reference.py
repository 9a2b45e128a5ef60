"""Running the reference on a student's input, without giving away its source."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace

from grader._authoring.reference_sources import package_of, sources_of
from grader._base.errors import InputError
from grader._course.assignment import Assignment
from grader._course.case import Case
from grader._grading.built_submission import open_submission
from grader._grading.checking import run_unjudged
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import Worker
from grader._languages.registry import language_of
from grader._sandbox.transcript import Transcript

_CASES_TO_PROVE_IT = 3
_SHORTEST_TELLING_LINE = 8  # shorter ones, such as `else:` or `0,`, may be printed by chance


def can_be_varied(case: Case) -> bool:
    """A student's own `code`, run beside the reference, could simply print it."""
    return not case.scenario.code


def proved_reference(assignment: Assignment, worker: Worker) -> Job:
    """Raises `InputError`, for staff's eyes, if it cannot answer students' inputs."""
    cases = list(filter(can_be_varied, assignment.cases))
    if assignment.settings.interactor:
        raise InputError("Only its interactor knows what an input means.")
    if not cases:
        raise InputError("It has no public case that gives input to a whole program.")
    try:
        sources = sources_of(assignment)
    except (ImportError, KeyError) as error:
        raise InputError(
            f"Its reference, the package {package_of(assignment)}, cannot be run as a program. "
            "Give it a __main__.py, or name a `solution`."
        ) from error
    language = language_of(sources.files, assignment.settings)
    assert language
    job = Job(suite=assignment.suite, sources=sources, language=language.name)
    prepare_for(worker, job, prove=False)
    with open_submission(worker, replace(job, alone=True)) as built:
        if not built.build.programs:
            raise InputError(f"Its reference does not build:\n{built.build.failures[0].errors}")
        judged = built.run(built.entry_point.program, cases[:_CASES_TO_PROVE_IT])
    if all(each.failed for each in judged):
        raise InputError(
            f"Run as a program, its reference fails case '{judged[0].case.id}': "
            f"{judged[0].judgement.summary}. Fix it, or the case."
        )
    return job


def answer_of(reference: Job, case: Case, worker: Worker) -> Transcript | None:
    """None if it has no answer that a student may see. They are never told why."""
    scenario = case.scenario
    given = "\n".join([*scenario.stdin, *(scenario.arguments or ()), *scenario.files.values()])
    if _names_its_files(given, scenario.files, reference):
        return None
    ran = run_unjudged(worker, reference, case)
    if ran is None or not ran.stop.is_normal:
        return None
    # Standard error is dropped where it is kept apart, as it is then no part of the answer.
    answer = Transcript(
        turns=ran.turns, stop=ran.stop, exit_status=ran.exit_status, files=ran.files
    )
    shown = b"\n".join([*answer.turns, *answer.files.values()]).decode(errors="replace")
    return None if _quotes_it(shown, given, reference) else answer


def _file_names(reference: Job) -> list[str]:
    return [re.escape(posixpath.basename(path)) for path in reference.sources.files]


def _names_its_files(given: str, case_files: Iterable[str], reference: Job) -> bool:
    """A script runs among its sources, and a reference that opens whatever file it is told to
    might print one in any disguise. The same goes for what it was compiled into, which
    lies under program/ in the sandbox."""
    names = "|".join(_file_names(reference))
    # The case's `scores.csv` is not `scores.c`. Any other longer name might be cut short to it.
    for own in (each for each in case_files if not re.fullmatch(f"(?i){names}", each)):
        given = re.sub(rf"(?<!\S){re.escape(own)}(?!\S)", "", given)
    return bool(re.search(rf"(?i)(?<!\w)({names})|\.(class|pyc)\b|\bproc/|\bprogram/", given))


def _quotes_it(shown: str, given: str, reference: Job) -> bool:
    """As a traceback or a warning does, even if the program then goes on."""
    if re.search(rf'({"|".join(_file_names(reference))})(:|", line )\d', shown):
        return True
    # A line of a long text in the source is no secret if a public case shows it.
    known = "\n".join([given, *(line for c in reference.suite.cases for line in c.expected.lines)])
    lines = (line.strip() for text in reference.sources.files.values() for line in text.split("\n"))
    return any(
        len(line) >= _SHORTEST_TELLING_LINE and line in shown and line not in known
        for line in lines
    )
