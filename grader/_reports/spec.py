"""What students need beyond the handout."""

import shlex
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tabulate import tabulate

from grader._base.files import read_bytes
from grader._base.text import counted, decode, points, visible
from grader._course.assignment import Assignment, Feature
from grader._course.file_names import RULINGS_FILE
from grader._course.settings import Compare, GroupLimits, Settings, as_words
from grader._kinds.registry import for_the_spec, tests_of
from grader._languages.registry import own_language
from grader._marking.decision import RuleOnWording, wording_key
from grader._marking.points import max_score, needed_by

_WIDTH = 88
_LIMITS = {
    "cpu_seconds": "{:g} s of CPU time",
    "wall_seconds": "{:g} s of sleep in a turn",
    "memory_mb": "{} MB of memory",
    "processes": "{} processes and threads",
    "output_kb": "{} KB of output",
    "disk_mb": "{} MB of files",
    "stack_mb": "{} MB of stack",
}


def spec(assignment: Assignment, rulings: Sequence[RuleOnWording] = ()) -> str:
    settings = assignment.settings
    sections = [
        f"# {settings.name}: {settings.title or settings.name}",
        _paragraph(" ".join(_building(assignment))),
        "## Points",
        _groups(assignment),
        _paragraph(
            "A group's points are shared equally by its cases. Graded cases may include hidden "
            "ones, which follow the same rules as the public ones."
        ),
        *map(_paragraph, [*two_totals(assignment), *for_the_spec(assignment), *_marking(settings)]),
    ]
    if any(group.holds_cases for group in settings.groups):
        rules = [*_judging(assignment), *_running(assignment)]
        sections += ["## How output is compared", _bullets(rules)]
    if rulings and settings.slips:
        sections += ["## Rulings on wording", _bullets(_rulings(assignment, rulings))]
    if late := settings.late:
        due = (
            f" after {late.due:%Y-%m-%d %H:%M} {late.due.tzinfo or ''}".rstrip() if late.due else ""
        )
        cost = f"costs {late.percent_per_day:g}% of the score, up to {late.max_percent:g}%"
        sections += ["## Late work", f"Each day begun{due} {cost}."]
    if (notes := assignment.folder / RULINGS_FILE).exists():
        sections.append(decode(read_bytes(notes)).rstrip())
    return "\n\n".join(sections) + "\n"


def _paragraph(text: str, lead: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(_paragraph(item, "- ") for item in items)


def _building(assignment: Assignment) -> Iterator[str]:
    settings = assignment.settings
    version = f"JDK {settings.jdk}" if settings.jdk else settings.standard
    version = settings.python if settings.language == "python" else version
    yield f"Language: {own_language(settings).label}{f' ({version})' if version else ''}."
    if settings.language == "python" and settings.packages:
        names = ", ".join(f"`{name}`" for name in settings.packages)
        yield f"Besides the standard library, you may use {names}."
    has_own_arguments = Feature.OWN_ARGUMENTS in assignment.features
    if words := " ".join(settings.arguments).replace("{", "<").replace("}", ">"):
        yield f"Command line: `<your program> {words}`"
    elif not has_own_arguments:
        yield "It takes no arguments."
    if has_own_arguments:
        yield "A case may give its own arguments."
    if flags := (*as_words(settings.compiler_flags), *as_words(settings.linker_flags)):
        yield f"It is built with `{shlex.join(flags)}`."
    if fixed := [name for name in assignment.provided if name not in settings.replaceable]:
        names = ", ".join(f"`{name}`" for name in fixed)
        yield f"The course provides {names}, in place of any file of yours with the same name."
    if settings.replaceable:
        names = ", ".join(f"`{name}`" for name in settings.replaceable)
        yield f"You may hand in your own {names}. Where you do not, the course's is used."
    if settings.main:
        yield f"The program starts in `{settings.main}`."


def _groups(assignment: Assignment) -> str:
    settings = assignment.settings
    public = [test.group for test in tests_of(assignment.public())]
    rows = [
        (each.name, points(each.points), public.count(each.name), each.title)
        for each in settings.groups
    ]
    rows.append(("total", points(max_score(settings)), sum(row[2] for row in rows), ""))
    return tabulate(rows, ("Group", "Points", "Cases", "About"), "github")


def two_totals(assignment: Assignment) -> Iterator[str]:
    """Why a check is out of fewer points than the grade, if it is."""
    public = {test.group for test in tests_of(assignment.public())}
    unchecked = [g for g in assignment.settings.groups if g.points and g.name not in public]
    if public and unchecked:
        total, rest = max_score(assignment.settings), sum(group.points for group in unchecked)
        yield (
            f"A check is out of {points(total - rest)} of the {points(total)} points. The rest "
            f"are in {'groups' if unchecked[1:] else 'a group'} with no public cases: "
            f"{', '.join(group.name for group in unchecked)}."
        )


def _marking(settings: Settings) -> Iterator[str]:
    for group in (group for group in settings.groups if group.needs):
        assert group.needs
        names = ", ".join(each.name for each in needed_by(group, settings))
        yield (
            f"The group {group.name} needs evidence. It counts in full once you pass "
            f"{group.needs.share:.0%} of these, by points, and in proportion below that: {names}. "
            "For this, the right message with a wrong value in it counts as a pass."
        )
    for hand in settings.rubric:
        yield f"A TA marks {points(hand.points)} more points by hand: {hand.title or hand.name}."
    if settings.fixed_answer_share < 1:
        passed = "cases" if settings.has_unit_tests else "cases and checks"
        yield (
            "A program that does the same whatever its input earns "
            f"{settings.fixed_answer_share:.0%} of the points of the {passed} that it happens to "
            "pass."
        )
    if slips := settings.slips:
        yield (
            "A slip is an edit of your own printed text that makes cases pass: its letter case, "
            "spacing, punctuation or spelling, a prompt or a label in other words, or a line that "
            "you always add. A copy with the edit is run in place of your program, and the slip "
            f"costs {points(slips.fee)}, once. All slips together cost at most "
            f"{points(slips.max_fees)}, and never more than the cases that they fail are worth."
        )
        yield (
            "An answer in other words is only proposed as a slip, and earns nothing until a TA "
            "accepts it. A TA can also rule that a wording is wrong. A wrong value, sign or "
            "drawing, and two labels or answers swapped, are never slips."
        )


def _rulings(assignment: Assignment, rulings: Sequence[RuleOnWording]) -> Iterator[str]:
    """A sentence for each ruling whose expected text a public case shows, and how many are left."""
    lines = (line for case in assignment.public().cases for line in case.expected.lines)
    _, public = wording_key("", " ".join(lines))
    left_out = 0
    for each in rulings:
        _, expected = wording_key("", each.expected)
        if all(part.strip() in public for part in expected.split("...")):
            wording = f'"{each.printed}"' + f' for "{each.expected}"' * bool(each.expected)
            yield f"{visible(wording)} is {'a slip' if each.ruling == 'slip' else 'wrong'}."
        else:
            left_out += 1
    if left_out:
        yield f"Not shown here: {counted(left_out, 'more ruling')}."


def _judging(assignment: Assignment) -> Iterator[str]:
    settings = assignment.settings
    if settings.interactor:
        yield (
            "The course's interactor plays the other side: it reads your stdout, answers, and "
            "decides whether the case passes. Its word is final, with no slips or near misses. It "
            "never sees stderr, and the time that it takes is not counted as yours."
        )
        for group in settings.groups:
            if group.holds_cases and settings.compare_in(group.name).prompts == "any":
                yield f"In the group {group.name}, prompts that end in `?`, `:` or `>` are free."
        if not assignment.calls_functions:
            return
        yield "It does not play a case that calls your functions. Such output is compared:"
    yield from _comparing(settings, assignment.public().needs_a_main)


def _comparing(settings: Settings, starts_the_program: bool) -> Iterator[str]:
    if starts_the_program and not settings.has_plain_cases:
        yield "The whole dialogue is compared, turn by turn."
    usual = list(_rules_of(settings.compare))
    yield from usual
    for group in settings.groups:
        if own := [
            rule for rule in _rules_of(settings.compare_in(group.name)) if rule not in usual
        ]:
            yield f"In the group {group.name} instead: {' '.join(own)}"
    if starts_the_program and settings.near_miss_share:
        yield (
            "A case that fails only for letter case, spacing or a sentence's closing punctuation "
            f"earns {settings.near_miss_share:.0%} of its points."
        )


def _rules_of(compare: Compare) -> Iterator[str]:
    if compare.checker:
        yield "A checker program decides whether an answer is right."
    elif compare.by == "bytes":
        yield "Output must match byte for byte, with every space, blank line and newline."
    elif compare.by == "tokens":
        yield "Output is compared word by word. Any spaces and line breaks may stand between words."
    else:
        yield (
            "Blank lines, spaces at the end of a line, colour codes and a missing last newline "
            "never matter. Punctuation and other spaces do."
        )
    if not compare.checker:
        yield f"Letter case {'never matters' if compare.letter_case == 'ignored' else 'matters'}."
    if compare.has_tolerance:
        absolute, relative = compare.tolerances
        number = "A word that is wholly a number" if compare.by == "tokens" else "A number"
        yield f"{number} may be off by {absolute:g}, or by {relative:g} times its right value."
    if compare.prompts == "any":
        yield (
            "A prompt that ends in `?`, `:` or `>` may be worded as you like, on one line, or left "
            "out. The lines above it are compared as usual."
        )
    if compare.stderr == "ignored":
        yield "Only stdout is compared, so you may debug on stderr."
    else:
        yield "What you print on stderr counts as output, like stdout."


def _running(assignment: Assignment) -> Iterator[str]:
    settings, limits = assignment.settings, assignment.settings.limits
    if settings.interactor:
        yield (
            "The interactor talks through pipes, so flush your output before you read."
            if settings.is_piped
            else "The interactor types on a terminal, a line each time your program waits."
        )
        yield "When the dialogue is over, your program should end."
    elif settings.is_piped or not assignment.public().needs_a_main:
        yield "All of the input is sent at once, on a pipe, and then it ends."
    else:
        sends_end = Feature.END_OF_INPUT in assignment.features
        yield (
            "Input comes from a terminal, one line each time your program waits for one. Read it "
            "any way you like. "
            + (
                "A case may then end it, as Ctrl-D does."
                if sends_end
                else "End of input is never sent."
            )
        )
    if Feature.WRITTEN_FILES in assignment.features:
        yield "A case may also compare the files that your program writes in its current folder."
    if Feature.BINARY_FILES in assignment.features:
        yield "Where a case expects a binary file, it must match byte for byte."
    checks_status = Feature.EXIT_STATUS in assignment.features
    status = "matters where a case states one" if checks_status else "does not matter"
    yield f"The exit status {status}. A signal or an uncaught exception fails the case."
    yield (
        f"A case may use {limits.cpu_seconds:g} s of CPU time, {limits.memory_mb} MB of memory and "
        f"{limits.output_kb} KB of output, and sleep for {limits.wall_seconds:g} s in a turn."
    )
    for group in settings.groups:
        if group.limits and (own := _limits_of(group.limits)):
            yield f"In the group {group.name}, a case may use {own}."


def _limits_of(limits: GroupLimits) -> str:
    values = ((wording, getattr(limits, key)) for key, wording in _LIMITS.items())
    return ", ".join(wording.format(value) for wording, value in values if value is not None)
