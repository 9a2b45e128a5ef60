"""The entry point, and the one place where errors are printed."""

import gc
import io
import sys
from collections.abc import Sequence

import click

from grader._base.errors import HarnessError, InputError
from grader._base.version import __version__
from grader._cli import (
    audit,
    cases,
    check,
    doctor,
    export,
    handouts,
    hunt,
    init,
    reference,
    review,
    serve,
)
from grader._cli.common import BAD_INPUT, HARNESS_FAILED, complain
from grader._cli.grade import grade_class

_INTERRUPTED = 130
_BY_USER: dict[str, list[click.Command]] = {
    "For TAs": [review.review, review.similar, export.export, doctor.doctor],
    "For students": [check.check, handouts.spec],
    "For staff who set an assignment": [
        init.init,
        cases.record,
        cases.generate,
        cases.regenerate,
        reference.reference,
        audit.audit,
        hunt.hunt,
        handouts.kit,
        serve.serve,
    ],
}


class _Commands(click.Group):
    """Grading a class has no command name, so its options are shown here."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each.get_help_record(ctx) for each in grade_class.params + self.get_params(ctx))
        with formatter.section("Options"):
            formatter.write_dl(list(filter(None, options)))
        for users, own in _BY_USER.items():
            with formatter.section(users):
                formatter.write_dl([(str(c.name), c.get_short_help_str(120)) for c in own])

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage("grade", "[OPTIONS] PATH...")
        formatter.write_usage("grade", "COMMAND [ARGS]...", prefix="   or: ")


@click.group(
    cls=_Commands,
    help=grade_class.help,
    commands=[command for commands in _BY_USER.values() for command in commands],
)
@click.version_option(__version__, message="grade %(version)s")
def commands() -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `grade` with these arguments, or with the command line's, and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    is_named = not words or words[0] in (*commands.commands, "-h", "--help", "--version")
    if sys.platform == "win32" and words[:1] not in ([], ["-h"], ["--help"], ["--version"]):
        complain("grade cannot run on Windows itself. Use WSL, or your course's check page.")
        return BAD_INPUT
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)  # imports and results make many small objects, and few cycles
    try:
        status = (commands if is_named else grade_class).main(
            words,
            "grade",
            standalone_mode=False,
            help_option_names=["-h", "--help"],
            obj=list(commands.commands),
        )
        return int(status or 0)
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        complain("Stopped. Any grading that was finished is kept for the next run.", "")
        return _INTERRUPTED
    except InputError as error:
        complain(str(error))
        return BAD_INPUT
    except HarnessError as error:
        complain(str(error))
        return HARNESS_FAILED
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        complain(f"{error.strerror or error}{place}. Fix that, then run the command again.")
        return BAD_INPUT if isinstance(error, PermissionError) else HARNESS_FAILED
    except Exception:
        import traceback

        complain(f"This is a bug in grade. Please report it.\n{traceback.format_exc()}")
        return HARNESS_FAILED
    finally:
        gc.set_threshold(*thresholds)
