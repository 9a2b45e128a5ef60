"""What both applications share: templates, safe headers, and a production server."""

import logging
import socket
from pathlib import Path
from typing import Any

import flask
import jinja2
from waitress.server import create_server

from grader._base.errors import InputError
from grader._reports.html import environment

LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)


def page_templates() -> jinja2.Environment:
    return environment(Path(__file__).with_name("templates"))


def new_app(most_bytes: int) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=most_bytes, MAX_FORM_MEMORY_SIZE=most_bytes)

    @app.after_request
    def with_safe_headers(response: flask.Response) -> flask.Response:
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cache-Control"] = "no-store"
        return response

    return app


def plain(text: str, status: int = 200) -> flask.Response:
    return flask.Response(text.rstrip("\n") + "\n", status, mimetype="text/plain")


def later(text: str, status: int, seconds: int = 60) -> flask.Response:
    response = plain(text, status)
    response.headers["Retry-After"] = str(seconds)
    return response


def script(templates: jinja2.Environment, *names: str) -> flask.Response:
    text = "\n".join(templates.get_template(name).render() for name in names)
    return flask.Response(text, mimetype="text/javascript")


def names_this_machine(host: str) -> bool:
    """Another site can point its own name at loopback, but cannot change the Host header."""
    name = host.rpartition(":")[0] if host.rpartition(":")[2].isdecimal() else host
    return name in ("localhost", LOOPBACK, "[::1]")


def is_from_another_site(request: flask.Request) -> bool:
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Give another --port."
        ) from error


def run(app: flask.Flask, listener: socket.socket, **options: Any) -> None:
    """Until Ctrl-C."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    create_server(app, sockets=[listener], asyncore_use_poll=True, **options).run()
