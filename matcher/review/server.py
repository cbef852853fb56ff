"""Serving a review to this machine alone."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from os import PathLike

from waitress.server import create_server

from matcher.errors import InputError
from matcher.ontology.loading import Source
from matcher.oracle.consulting import consult
from matcher.oracle.opening import open_oracle
from matcher.pipeline import prepare
from matcher.review.app import MAX_CHANGE_BYTES, create_app
from matcher.review.decisions_file import DecisionsFile
from matcher.review.session import Session
from matcher.settings.match import Settings

USUAL_PORT = 8765
"""Taken if it is free, so that an open page finds its server again after a restart."""
_LOOPBACK = "127.0.0.1"
_THREADS = 16  # Each open tab may hold one while it waits for scores, and saves must get past them.


def serve_review(
    source: Source,
    target: Source,
    settings: Settings,
    *,
    decisions: str | PathLike[str],
    port: int | None,
    on_ready: Callable[[str], None],
) -> None:
    """Match two ontologies, and serve their review until a signal comes.

    :param source: The first ontology.
    :param target: The second ontology.
    :param settings: The choices for the match.
    :param decisions: The SSSOM file that the review reads and writes.
    :param port: 0 for any free one; None for the usual one, or else any.
    :param on_ready: Hears the page's address once it is served.
    """
    file = DecisionsFile(decisions)
    oracle = open_oracle(settings)
    with _listen(port) as listener:
        prepared = prepare(source, target, settings)
        if oracle:
            prepared.task.known = consult(prepared, oracle, settings.questions).known
        server = create_server(
            create_app(Session(prepared, file)),
            sockets=[listener],
            threads=_THREADS,
            # All stays in memory, so that a full disk is reported by the save that it stops.
            inbuf_overflow=MAX_CHANGE_BYTES,
            outbuf_overflow=1 << 40,
            max_request_body_size=MAX_CHANGE_BYTES,
            ident="twinmap",
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        # Starting a browser may not return before the browser ends.
        threading.Thread(target=on_ready, args=(address,), daemon=True).start()
        server.run()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return _listen(USUAL_PORT)
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno or 0) if isinstance(error, OSError) else "no such port"
        raise InputError(f"port {port}: cannot listen there ({cause}); change --port") from error
