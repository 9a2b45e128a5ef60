"""JUnit XML, in a shape that GitLab and the common GitHub actions all read."""

from xml.etree import ElementTree

from grader._base.text import points
from grader._comparing.verdict import Verdict
from grader._marking.results import Results
from grader._marking.student_view import for_student


def junit_xml(results: Results) -> bytes:
    """Students may see a CI log, so hidden cases give only their verdict. Text in results has no
    control characters, which XML could not hold."""
    root = ElementTree.Element("testsuites", time="0")
    for number, result in enumerate(map(for_student, results.submissions), 1):
        proposed = f", or {points(result.score_if_accepted)} after a ruling" * result.awaits_ruling
        verdicts = [case.verdict for case in result.cases]
        errors = verdicts.count(Verdict.HARNESS_ERROR)
        suite = ElementTree.SubElement(
            root,
            "testsuite",
            name=f"{result.assignment}: {result.student} "
            f"({points(result.score)} of {points(result.max_score)}{proposed})",
            tests=str(len(verdicts)),
            failures=str(len(verdicts) - verdicts.count(Verdict.PASS) - errors),
            errors=str(errors),
            time="0",
        )
        for index, case in enumerate(result.cases, 1):
            # GitLab merges tests whose names agree in ASCII letters and digits, hence the numbers.
            element = ElementTree.SubElement(
                suite,
                "testcase",
                classname=f"{result.assignment}.{number}.{result.student}",
                name=f"{index:03} {case.group}: {case.id or 'hidden case'}",
                time="0",
            )
            if case.verdict is not Verdict.PASS:
                kind = "error" if case.verdict is Verdict.HARNESS_ERROR else "failure"
                detail = case.summary or result.problem[:500]
                failure = ElementTree.SubElement(element, kind, message=case.verdict.label)
                failure.text = detail or case.verdict.label
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"
