"""`grade serve`"""

import os
import socket
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError
from grader._cli import common
from grader._cli.choosing import leaving_out_if_broken

if TYPE_CHECKING:
    from grader._course.assignment import Assignment
    from grader._grading.worker import Worker
    from grader._web.check_offer import Offer

_SHORTEST_PASSPHRASE = 8
_SECONDS_OF_SILENCE = 30
_MOST_CONNECTIONS = 900
_COUNT = click.IntRange(1, 100_000)
_Guard = Callable[[str], AbstractContextManager[None]]  # wraps the work on one assignment


@click.command()
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option("--host", default="127.0.0.1", help="Any but loopback needs GRADE_PASSPHRASE.")
@common.port_option(8000, "[default: 8000]")
@click.option(
    "--proxy", metavar="ADDRESS", help="Believe X-Forwarded-For from this address or name."
)
@click.option("--upload-mb", type=click.IntRange(1, 256), default=10, help="[default: 10]")
@click.option(
    "--per-minute", type=_COUNT, default=120, help="Checks for one address. [default: 120]"
)
@click.option("--queue", "longest", type=click.IntRange(1, 500), default=200, help="[default: 200]")
@click.option(
    "--try-inputs",
    is_flag=True,
    help="Let students see the reference's answer to inputs of their own.",
)
@common.jobs_option
def serve(
    names: tuple[str, ...],
    host: str,
    port: int,
    proxy: str | None,
    upload_mb: int,
    per_minute: int,
    longest: int,
    try_inputs: bool,
    jobs: int,
) -> None:
    """Host a page where students check their work.

    With no ASSIGNMENT, it offers all of the course's."""
    from grader._grading.worker import open_worker

    with common.needing_extra("web"):
        from grader._web import server
        from grader._web.check_door import MOST_WAITING
        from grader._web.check_offer import proved_offer
        from grader._web.check_page import CheckPage, ServerLimits
        from grader._web.check_process import CheckProcess
        from grader._web.check_queue import CheckQueue
        from grader._web.check_reload import Reloader

    passphrase = _passphrase(
        is_public=bool(proxy) or host not in (server.LOOPBACK, "localhost", "::1")
    )
    proxy = proxy and _address_of(proxy, host)
    limits = ServerLimits(passphrase=passphrase, upload_mb=upload_mb, per_minute=per_minute)
    # One that was asked for by name must work.
    guard: _Guard = (lambda _: nullcontext()) if names else leaving_out_if_broken
    loaded = _public_assignments(names or _names_in_course(), guard)
    with common.stopping_on_sigterm(), open_worker(loaded, _secrets()) as worker:
        offer_of = partial(proved_offer, worker=worker, tries_inputs=try_inputs, warn=common.warn)
        offers = _offers(_with_tools(worker, loaded, guard), offer_of, guard)
        if try_inputs and not any(offer.reference for offer in offers.values()):
            raise InputError("No reference can answer inputs. Mend one, or leave out --try-inputs.")
        with (
            server.listen(host, port) as listener,
            closing(CheckQueue(partial(CheckProcess, worker.setup), jobs, longest)) as queue,
            closing(Reloader(offers, offer_of, common.say_plain, common.warn)) as reloader,
        ):
            page = CheckPage(lambda: reloader.offers, queue, worker.setup.scratch, limits)
            address = f"[{host}]" if ":" in host else host
            link = f"http://{address}:{listener.getsockname()[1]}/"
            common.say_plain(f"Checking {', '.join(offers)} at {link}\nCtrl-C stops.")
            server.run(
                page.app,
                listener,
                threads=longest + 4 * jobs + MOST_WAITING + 16,  # each waiting student holds one
                connection_limit=_MOST_CONNECTIONS,
                channel_timeout=_SECONDS_OF_SILENCE,
                cleanup_interval=5,
                channel_request_lookahead=1,  # so that a closed connection is noticed
                # Up to here the page's own refusal, which gives advice, is the one that is sent.
                max_request_body_size=(upload_mb * 5) << 20,
                **(
                    {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"}
                    if proxy
                    else {}
                ),
            )


def _passphrase(*, is_public: bool) -> str:
    # `$(cat FILE)` leaves Notepad's mark and line end, which nobody could type.
    passphrase = os.environ.get("GRADE_PASSPHRASE", "").strip("\ufeff\r\n")
    if is_public and len(passphrase) < _SHORTEST_PASSPHRASE:
        raise InputError(
            "Others could reach this server, so it needs a course passphrase. Set "
            f"GRADE_PASSPHRASE to one of at least {_SHORTEST_PASSPHRASE} characters."
        )
    return passphrase


def _address_of(proxy: str, host: str) -> str:
    """The proxy's IP address. The server compares addresses as text, so no name would match."""
    if proxy == "*":  # the server's own word for any address
        return proxy
    family, kind = (socket.AF_INET6, "IPv6") if ":" in host else (socket.AF_INET, "IPv4")
    try:
        found = socket.getaddrinfo(proxy.strip("[]"), None, family)
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"--proxy {proxy} has no {kind} address, and only such can reach {host}. "
            "Give the address that the proxy connects from, with no port."
        ) from error
    addresses = sorted({str(address[0]) for *_, address in found})
    if len(addresses) > 1:
        raise InputError(
            f"--proxy {proxy} has several addresses: {', '.join(addresses)}. "
            "Give the one that the proxy connects from."
        )
    return addresses[0]


def _names_in_course() -> list[str]:
    from grader._course.surroundings import course_assignments

    if folders := course_assignments():
        return [folder.name for folder in folders]
    raise InputError(
        "Name an assignment, as in `grade serve game`, or run this in a course that has some."
    )


def _secrets() -> list[Path]:
    """What no upload may read: a course's assignments, hand-ins and results."""
    from grader._course.course import CASES_FOLDER, RESULTS_FOLDER, SUBMISSIONS_FOLDER
    from grader._course.surroundings import surrounding_course

    if not (course := surrounding_course()):
        return []
    # Not the whole folder, which may hold the Python that runs programs.
    names = (CASES_FOLDER, SUBMISSIONS_FOLDER, RESULTS_FOLDER)
    return [course.folder / name for name in names]


def _public_assignments(names: Sequence[str], guard: _Guard) -> list["Assignment"]:
    from grader._course.assignment import locate
    from grader._web.check_offer import public_assignment

    found: dict[str, Assignment] = {}
    for name in names:
        with guard(name):
            assignment = public_assignment(locate(name))
            if found.setdefault(assignment.name, assignment) is not assignment:
                raise InputError(f"Two assignments are called {assignment.name}. Rename one.")
    return list(found.values())


def _with_tools(
    worker: "Worker", loaded: Sequence["Assignment"], guard: _Guard
) -> list["Assignment"]:
    """Prepare each assignment's toolchain, and return those for which that worked."""
    from grader._languages.registry import languages_for, own_language
    from grader._sandbox.probe import FIX

    isolation = worker.setup.isolation
    if not isolation.uses_namespaces:
        raise InputError(
            f"This runs strangers' code, so it needs the bubblewrap level, and the level here is "
            f"'{isolation.level}' ({'; '.join(isolation.passed_over)}). {FIX}"
        )
    ready = []
    for assignment in loaded:
        with guard(assignment.name):
            worker.prepare([own_language(assignment.settings)], prove=False)
            ready.append(assignment)
    # An upload may be in any language, and workers share the tools, so prepare them all now.
    for assignment in ready:
        others = languages_for(assignment.settings).values()
        worker.prepare(filter(worker.has_toolchain, others), prove=False)
    return ready


def _offers(
    assignments: Sequence["Assignment"], offer_of: Callable[["Assignment"], "Offer"], guard: _Guard
) -> dict[str, "Offer"]:
    offers = {}
    for assignment in assignments:
        with guard(assignment.name):
            offers[assignment.name] = offer_of(assignment)
    if not offers:
        raise InputError("No assignment can be checked. Mend one of those named above.")
    return offers
