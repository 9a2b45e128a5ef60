"""What students need beyond the handout."""

import shlex
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from tabulate import tabulate

from grader._base.files import read_bytes
from grader._base.text import counted, decode, points, visible
from grader._course.assignment import RULINGS_FILE, Assignment, Feature
from grader._course.settings import Compare, Settings, as_words
from grader._languages.registry import own_language
from grader._marking.decision import RuleOnWording, wording_key
from grader._marking.points import max_score, needed_by

_WIDTH = 88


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
        *map(_paragraph, _marking(settings)),
        "## How output is compared",
        _bullets([*_comparing(settings), *_running(assignment)]),
    ]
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
    yield f"Language: {own_language(settings).label}{f' ({version})' if version else ''}."
    has_own_arguments = Feature.OWN_ARGUMENTS in assignment.features
    if words := " ".join(settings.arguments).replace("{", "<").replace("}", ">"):
        yield f"Command line: `<your program> {words}`"
    elif not has_own_arguments:
        yield "It takes no arguments."
    if has_own_arguments:
        yield "A case may give its own arguments."
    if flags := (*as_words(settings.compiler_flags), *as_words(settings.linker_flags)):
        yield f"It is built with `{shlex.join(flags)}`."
    if assignment.provided:
        names = ", ".join(f"`{name}`" for name in assignment.provided)
        yield f"The course provides {names}, in place of any file of yours with the same name."
    if settings.main:
        yield f"The program starts in `{settings.main}`."


def _groups(assignment: Assignment) -> str:
    settings = assignment.settings
    public = [case.group for case in assignment.public().cases]
    rows = [
        (each.name, points(each.points), len(each.rules) or public.count(each.name), each.title)
        for each in settings.groups
    ]
    rows.append(("total", points(max_score(settings)), sum(row[2] for row in rows), ""))
    return tabulate(rows, ("Group", "Points", "Cases", "About"), "github")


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
        yield (
            "A program that does the same whatever its input earns "
            f"{settings.fixed_answer_share:.0%} of the points of the cases that it happens to pass."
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
    """Only those whose expected text the public cases show."""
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


def _comparing(settings: Settings) -> Iterator[str]:
    if not settings.is_piped:
        yield "The whole dialogue is compared, turn by turn."
    usual = list(_rules_of(settings.compare))
    yield from usual
    for group in settings.groups:
        if own := [
            rule for rule in _rules_of(settings.compare_in(group.name)) if rule not in usual
        ]:
            yield f"In the group {group.name} instead: {' '.join(own)}"
    if settings.near_miss_share:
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
    if settings.is_piped:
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
    checks_status = Feature.EXIT_STATUS in assignment.features
    status = "matters where a case states one" if checks_status else "does not matter"
    yield f"The exit status {status}. A signal or an uncaught exception fails the case."
    yield (
        f"A case may use {limits.cpu_seconds:g} s of CPU time, {limits.memory_mb} MB of memory and "
        f"{limits.output_kb} KB of output, and sleep for {limits.wall_seconds:g} s in a turn."
    )
