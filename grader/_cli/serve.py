"""`grade serve`"""

import os
import socket
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError
from grader._cli import common

if TYPE_CHECKING:
    from grader._course.assignment import Assignment
    from grader._grading.worker import Worker

_SHORTEST_PASSPHRASE = 8
_SECONDS_OF_SILENCE = 30
_MOST_CONNECTIONS = 900
_COUNT = click.IntRange(1, 100_000)


@click.command()
@click.argument("names", metavar="ASSIGNMENT...", nargs=-1, required=True)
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
@common.jobs_option
def serve(
    names: tuple[str, ...],
    host: str,
    port: int,
    proxy: str | None,
    upload_mb: int,
    per_minute: int,
    longest: int,
    jobs: int,
) -> None:
    """Host a page where students check their work."""
    from grader._grading.worker import open_worker

    with common.needing_extra("web"):
        from grader._web import server
        from grader._web.check_page import CheckPage, ServerLimits
        from grader._web.check_process import CheckProcess
        from grader._web.check_queue import CheckQueue

    passphrase = _passphrase(
        is_public=bool(proxy) or host not in (server.LOOPBACK, "localhost", "::1")
    )
    proxy = proxy and _address_of(proxy, host)
    limits = ServerLimits(passphrase=passphrase, upload_mb=upload_mb, per_minute=per_minute)
    assignments = _public_assignments(names)
    with common.stopping_on_sigterm(), open_worker(list(assignments.values())) as worker:
        _prepare(worker, assignments)
        with (
            server.listen(host, port) as listener,
            closing(CheckQueue(partial(CheckProcess, worker, assignments), jobs, longest)) as queue,
        ):
            page = CheckPage(assignments, queue, worker.setup.scratch, limits)
            address = f"[{host}]" if ":" in host else host
            link = f"http://{address}:{listener.getsockname()[1]}/"
            common.say_plain(f"Checking {', '.join(assignments)} at {link}\nCtrl-C stops.")
            server.run(
                page.app,
                listener,
                threads=longest + 4 * jobs + 16,  # each waiting student holds one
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
    passphrase = os.environ.get("GRADE_PASSPHRASE", "")
    if is_public and len(passphrase) < _SHORTEST_PASSPHRASE:
        raise InputError(
            "Others could reach this server, so it needs a course passphrase. Set "
            f"GRADE_PASSPHRASE to one of at least {_SHORTEST_PASSPHRASE} characters."
        )
    return passphrase


def _address_of(proxy: str, host: str) -> str:
    """The server compares each connection's address with this text, which no name would match."""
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


def _public_assignments(names: tuple[str, ...]) -> dict[str, "Assignment"]:
    from grader._course.assignment import load_assignment, locate

    found: dict[str, Assignment] = {}
    for name in names:
        assignment = load_assignment(locate(name), hidden=False)
        if not assignment.case_ids:
            raise InputError(f"{name} has no public cases, so there is nothing to check. Add one.")
        if found.setdefault(assignment.name, assignment) is not assignment:
            raise InputError(f"Two assignments are called {assignment.name}. Rename one.")
    return found


def _prepare(worker: "Worker", assignments: dict[str, "Assignment"]) -> None:
    from grader._grading.checker import build_checkers
    from grader._languages.registry import languages_for, own_language
    from grader._sandbox.probe import FIX

    isolation = worker.setup.isolation
    if not isolation.uses_namespaces:
        raise InputError(
            f"This runs strangers' code, so it needs the bubblewrap level, and the level here is "
            f"'{isolation.level}' ({'; '.join(isolation.passed_over)}). {FIX}"
        )
    for assignment in assignments.values():
        worker.prepare([own_language(assignment.settings)])
        build_checkers(worker, assignment.suite)
    # Now, as workers share the tools, and an upload may be in any language.
    others = (each for each in languages_for(None).values() if each.name in worker.toolchains)
    worker.prepare(others, prove=False)
