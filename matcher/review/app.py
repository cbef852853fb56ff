"""The routes of a review, which only its own page may use."""

import logging
from urllib.parse import urlsplit

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import BadRequest, HTTPException

from matcher.errors import TwinmapError
from matcher.review.decisions_file import Snapshot
from matcher.review.session import FORMAT_NAMES, Session

MAX_CHANGE_BYTES = 256 << 20
IDENTITY_HEADER = "Twinmap-Review"
_OWN_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

log = logging.getLogger(__name__)


def create_app(session: Session) -> Flask:
    """Give the web application of one review.

    :param session: The review.
    """
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_CHANGE_BYTES

    def alignment(format: str) -> Response:
        if format not in FORMAT_NAMES:
            abort(404, f"there is no such format; choose from {', '.join(FORMAT_NAMES)}")
        return Response(session.outcome().result.to_bytes(format), mimetype="application/octet-stream")

    app.add_url_rule("/", "page", lambda: Response(session.page(), mimetype="text/html"))
    app.add_url_rule("/decisions", "read", lambda: _news(session.file.read()))
    app.add_url_rule("/decisions", "change", lambda: _news(session.change(*_change())), methods=["POST"])
    app.add_url_rule("/scores", "scores", lambda: jsonify(session.outcome().scores))
    app.add_url_rule("/alignment.<format>", "alignment", alignment)
    app.before_request(lambda: _refuse_strangers(session.identity))
    app.register_error_handler(Exception, _failure)
    app.after_request(_with_headers)
    return app


def _refuse_strangers(identity: str) -> None:
    """A browser lets no other site's page add our header, and the host's name betrays a rebound one."""
    is_own_origin = request.origin in (None, f"http://{request.host}")
    if urlsplit(f"//{request.host}").hostname not in _OWN_HOSTS or not is_own_origin:
        abort(403, "a page of another site may not use this server")
    if request.endpoint not in ("page", None) and request.headers.get(IDENTITY_HEADER) != identity:
        abort(409, "this address now serves another review; start this page's own again")


def _change() -> tuple[list[tuple[str, str]], str]:
    match request.get_json():
        case {"drop": list(drop), "put": str(put)} if all(
            isinstance(row, list) and len(row) == 2 for row in drop
        ):
            return [(str(source), str(target)) for source, target in drop], put
    raise BadRequest("a change needs `drop`, a list of pairs, and `put`, an SSSOM table")


def _news(decisions: Snapshot) -> Response:
    is_new = request.args.get("have") != decisions.version
    return jsonify(version=decisions.version, edit=decisions.edit, text=decisions.text if is_new else "")


def _failure(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, str(error.description)
    elif isinstance(error, TwinmapError):
        status, message = 422, str(error)
    else:
        log.error("a request failed", exc_info=error)
        status, message = 500, f"the server failed with {type(error).__name__}; its terminal has the details"
    return Response(message, status, mimetype="text/plain")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
