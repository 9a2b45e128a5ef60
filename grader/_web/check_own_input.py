"""A student's own input, read from a form. It is a public case with some parts changed."""

import shlex
from collections.abc import Mapping
from dataclasses import replace

from grader._base.errors import InputError
from grader._course.case import Case, scenario_problem, split_lines
from grader._web.check_offer import Offer
from grader._web.check_reference import can_be_varied

_MOST_CHARACTERS = 200_000


def own_case(offer: Offer, form: Mapping[str, str]) -> Case:
    """Files keep the names that staff gave them, so that none can stand in for a module of the
    reference. Arguments and the seed can be changed only where the case has its own."""
    assignment = offer.assignment
    if offer.reference is None:
        raise InputError(f"Trying your own input is off for {assignment.name}. Send only the work.")
    first = next(filter(can_be_varied, assignment.cases))
    case = offer.case_called(form["case"]) if form.get("case") else first
    if not can_be_varied(case):
        raise InputError("That case runs code, which cannot be changed. Start from another.")
    if sum(map(len, form.values())) > _MOST_CHARACTERS:
        raise InputError(f"An input may hold {_MOST_CHARACTERS:,} characters. Shorten it.")
    old = case.scenario
    files = {
        name: _with_lf(form[f"file:{name}"]) if f"file:{name}" in form else text
        for name, text in old.files.items()
    }
    new = replace(old, stdin=split_lines(_with_lf(form["input"])), final_newline=True, files=files)
    if old.arguments is not None and "arguments" in form:
        new = replace(new, arguments=_words(form["arguments"]))
    if old.seed is not None and "seed" in form:
        new = replace(new, seed=_seed(form["seed"]))
    if problem := scenario_problem(assignment.settings, new, case.group):
        # Its second sentence is advice for those who write cases.
        raise InputError(f"That cannot be run: {problem.split('. ')[0].rstrip('.')}. Change it.")
    return replace(case, scenario=new)


def _with_lf(text: str) -> str:
    """Browsers send every line break as CR LF."""
    return text.replace("\r\n", "\n")


def _words(text: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(text))
    except ValueError as error:
        raise InputError("The arguments have a quote or a \\ left open. Close it.") from error


def _seed(text: str) -> int:
    try:
        return int(text)
    except ValueError as error:
        raise InputError("The seed must be a whole number. Give one.") from error
