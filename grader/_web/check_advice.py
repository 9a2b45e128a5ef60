"""What a student should do next, where a result does not make that plain."""

from collections.abc import Iterable, Iterator

from grader._comparing.verdict import Verdict
from grader._languages.language import Language
from grader._marking.results import Grade
from grader._marking.run import Status


def what_to_send(languages: Iterable[Language]) -> str:
    kinds = dict.fromkeys(f"{each.label} source ({each.suffixes[0]})" for each in languages)
    return (
        f"Send your {' or '.join(kinds)}: the files themselves, their folder, or a zip of it. "
        "A PDF, a picture or a compiled program cannot be checked."
    )


def next_step(result: Grade, language: Language) -> Iterator[str]:
    if result.status in (Status.NO_SUBMISSION, Status.REFUSED):
        yield what_to_send([language])
    elif result.status is Status.DID_NOT_BUILD:
        yield (
            "Start with the first error, as later ones often follow from it. If it names a line, "
            "look there and just above. If it names something of yours as missing, check that you "
            "sent every file. Then check again."
        )
    elif hung := [case.id for case in result.cases if case.verdict is Verdict.TIME_LIMIT]:
        yield (
            f"Your program ran out of time in the case {hung[0]}. Run it yourself as that case "
            "does, and see where it sticks. Look for a loop that never ends, a long sleep, or work "
            "that is repeated needlessly."
        )
