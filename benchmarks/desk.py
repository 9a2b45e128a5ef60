"""One save at the desk, in a class of 2,000 that is half marked."""

import re
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from benchmarks.timing import GRADE, Row, run
from grader._base.files import write_file
from grader._decisions.saved import REVIEW_FOLDER, as_file, new_decision
from grader._grading import run_record
from grader._grading.results_folder import ResultsFolder
from grader._marking.decision import Marks
from grader._marking.results import load_results
from grader._review.links import link_name
from grader._web.desk import Desk

_STUDENTS, _CASES, _SAVES = 2000, 40, 9
_PROGRAMS = ("print(int(input()) * 2)\n", "print(abs(int(input())) * 2)\n")


def desk(_size: int, folder: Path) -> Iterator[Row]:
    out = _half_marked_class(folder)

    def afresh() -> None:
        ResultsFolder(out).refresh()

    plain = _medians([_timed(afresh) for _ in range(3)])
    for is_blind in (False, True):
        ours = _medians(list(_saves(out, is_blind)))
        yield (
            f"a save at the desk, {_STUDENTS} students{', blind' * is_blind}",
            "{:.2f} s ({:.2f} s of CPU)".format(*ours),
            "every grade afresh {:.2f} s ({:.2f} s of CPU)".format(*plain),
            f"{plain[1] / ours[1]:.1f}x less CPU",
        )


def _saves(out: Path, is_blind: bool) -> Iterator[tuple[float, float]]:
    opened = Desk(ResultsFolder(out), "ta", is_blind=is_blind)
    opened.view.refresh()
    client, results = opened.app.test_client(), opened.view.results.submissions
    before = sum(each.is_unmarked for each in results)
    for result in [each for each in results if each.is_unmarked][:_SAVES]:
        path = f"{opened.home}student/{link_name(result)}"
        version = re.findall(r'id="version"[^>]*>([^<]*)', client.get(path).text)[0]
        form = {"version": version, "action": "finish", "item.style.names": "on"}
        yield _timed(lambda: client.post(path, data=form))  # noqa: B023
    opened.write_reports()
    if sum(each.is_unmarked for each in load_results(out).submissions) != before - _SAVES:
        raise RuntimeError("a save did not reach the reports, so its time means nothing")


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    start, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - start, time.process_time() - cpu


def _medians(times: list[tuple[float, float]]) -> tuple[float, float]:
    return statistics.median(t[0] for t in times), statistics.median(t[1] for t in times)


def _half_marked_class(folder: Path) -> Path:
    """Two programs are graded, and their runs are given to everyone."""
    cases = (
        f"  - {{id: c{n}, title: Case {n}, stdin: '{n - 5}', expected: '{2 * n - 10}'}}\n"
        for n in range(_CASES)
    )
    files = {
        "hw/assignment.yaml": "name: hw\nlanguage: python\ninput: piped\n"
        "groups: [{name: all, points: 100}]\n"
        "rubric: [{name: style, points: 10, items: [{id: names, points: -1, say: Names}]}]\n",
        "hw/all.yaml": "group: all\ncases:\n" + "".join(cases),
        **{f"class/s{n}/main.py": program for n, program in enumerate(_PROGRAMS)},
    }
    for name, text in files.items():
        write_file(folder / name, text)
    run(GRADE, folder / "class", "--assignment", folder / "hw", "--out", out := folder / "results")
    record = run_record.load_record(out)
    everyone = [replace(record.hand_ins[n % 2], student=f"s{n:04}") for n in range(_STUDENTS)]
    run_record.save_record(out, replace(record, hand_ins=tuple(everyone)))
    for each in everyone[: _STUDENTS // 2]:
        earlier: tuple[str, ...] = ()
        for items, is_done in (((), False), (("names",), False), (("names",), True)):
            marks = Marks("style", items, is_done=is_done)
            saved = new_decision(
                marks, "ta", student=each.student, work=each.work, replaces=earlier
            )
            write_file(*as_file(out / REVIEW_FOLDER / "hw", [saved]))
            earlier = (saved.id,)
    return out
