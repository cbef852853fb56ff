"""The routes of the web service, and the status of each failure."""

import logging
import os
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, wait
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, jsonify, redirect, request, url_for
from werkzeug.exceptions import HTTPException

from matcher import InputError, TwinmapError
from melt_descriptor.job import Job
from melt_descriptor.web.allowed import AllowedUrls
from melt_descriptor.web.form import contents, for_form, form_asset, result_file
from melt_descriptor.web.receiving import names_urls, receive, require_client
from melt_descriptor.web.results import Results
from melt_descriptor.worker import POLL_SECONDS, Worker

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Policy:
    """What the operator lets clients do."""

    max_bytes: int
    max_queue: int
    allowed: AllowedUrls
    loopback: bool


def create_app(worker: Worker, results: Results, policy: Policy) -> Flask:
    """Make the web application: MELT's interface and the form.

    :param worker: It does the matching.
    :param results: Where answers wait to be collected.
    :param policy: What clients may do.
    """
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=policy.max_bytes, MAX_FORM_MEMORY_SIZE=1 << 20)
    places = threading.BoundedSemaphore(policy.max_queue)

    def answer(adapt: Callable[[Job], Job]) -> bytes:
        _refuse_other_sites(policy.loopback)
        if not places.acquire(blocking=False):
            abort(503, f"{policy.max_queue} requests are waiting already; try later, or raise --max-queue")
        try:
            return _match(worker, policy.allowed, adapt)
        finally:
            places.release()

    def match() -> Response:
        document = answer(lambda job: job)
        if names_urls(request):
            address = url_for("result", token=results.keep(document), _external=True)
            return Response(address, mimetype="text/plain")
        return _alignment(document)

    def match_for_form() -> Response:
        archive = answer(lambda job: for_form(job, request))
        return jsonify(folder=f"results/{results.keep(archive)}/", **contents(archive))

    def result(token: str, name: str = "") -> Response:
        kept = results.find(token) or abort(404, "no such result; each is kept for an hour")
        return result_file(kept, name) if name else _alignment(kept)

    app.add_url_rule("/", "home", lambda: redirect("match"))
    app.add_url_rule("/match", "form", lambda: form_asset("form.html", "text/html"))
    app.add_url_rule("/form.js", "script", lambda: form_asset("form.js", "text/javascript"))
    app.add_url_rule("/form", "match_for_form", match_for_form, methods=["POST"])
    app.add_url_rule("/match", "match", match, methods=["POST"])
    app.add_url_rule("/results/<token>", "result", result)
    app.add_url_rule("/results/<token>/<name>", "result_file", result)
    app.register_error_handler(Exception, _failure)
    app.after_request(_with_headers)
    return app


def _refuse_other_sites(loopback: bool) -> None:
    """Only browsers send an origin. A page elsewhere must not drive a server on the user's own machine."""
    if not request.origin:
        return
    local = urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1")
    if request.origin.partition("://")[2] != request.host or (loopback and not local):
        abort(403, "a page of another site may not use this server; use the form at /match")


def _match(worker: Worker, allowed: AllowedUrls, adapt: Callable[[Job], Job]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="request-", dir=worker.folder) as folder:
        try:
            ticket = worker.submit(adapt(receive(request, Path(folder), allowed)))
            try:
                while not ticket.answer.done():
                    require_client(request)
                    wait([ticket.answer], POLL_SECONDS)
                return ticket.answer.result()
            finally:
                ticket.cancel()
        except InputError as error:  # Without the folder, a file's path is its field's name.
            raise InputError(str(error).replace(folder + os.sep, "")) from None


def _alignment(document: bytes) -> Response:
    headers = {"Content-Disposition": "attachment; filename=alignment.rdf"}
    return Response(document, content_type="application/rdf+xml", headers=headers)


def _failure(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, str(error.description)
        if status == 413:
            message = "the request is too large; send each ontology as a file, or raise --max-upload"
    elif isinstance(error, CancelledError):
        status, message = 503, "the match was cancelled: its client left, or the server is stopping"
    elif isinstance(error, TwinmapError):
        status, message = 400 if isinstance(error, InputError) else 500, str(error)
    else:
        log.error("a request failed", exc_info=error)
        status, message = 500, f"the server failed with {type(error).__name__}; its log has the details"
    message = "".join(filter(str.isprintable, " ".join(message.split())))
    if request.method == "POST":
        log.warning("%d: %s", status, message)
    return Response(message + "\n", status, mimetype="text/plain")


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
