"""Running the web service on waitress, which decodes MELT's chunked uploads."""

import ipaddress
import logging
import os
import socket
import threading
from collections.abc import Sequence

from waitress.server import create_server

from matcher import InputError, Settings
from melt_descriptor.web.allowed import AllowedUrls
from melt_descriptor.web.app import Policy, create_app
from melt_descriptor.web.results import Results
from melt_descriptor.worker import Worker

_SPARE_THREADS = 4  # They serve the form, and the refusals, while the queue is full.
_SWEEP_SECONDS = 60

log = logging.getLogger(__name__)


def serve(
    settings: Settings, *, host: str, port: int, max_bytes: int, max_queue: int, prefixes: Sequence[str]
) -> None:
    """Run until a signal comes. It listens while the worker is still warming up.

    :param settings: The operator's choices.
    :param host: The address to listen on.
    :param port: 0 takes a free one.
    :param max_bytes: Of one request.
    :param max_queue: How many requests are held at once.
    :param prefixes: Those of the URLs that a request may name.
    """
    allowed = AllowedUrls(prefixes)
    with _bind(host, port) as listener, Worker(settings) as worker:
        address, port = listener.getsockname()[:2]
        loopback = ipaddress.ip_address(address).is_loopback
        policy = Policy(max_bytes=max_bytes, max_queue=max_queue, allowed=allowed, loopback=loopback)
        results = Results(worker.folder)
        server = create_server(
            create_app(worker, results, policy),
            sockets=[listener],
            threads=max_queue + _SPARE_THREADS,
            connection_limit=2 * max_queue + 100,
            max_request_body_size=max_bytes,
            channel_request_lookahead=1,  # It goes on reading, and so sees a client leave.
            asyncore_use_poll=True,
            recv_bytes=1 << 18,
            ident="twinmap",
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Waiting is normal here.
        running = threading.Thread(target=server.run, daemon=True)
        running.start()
        log.info("listening on http://%s:%d/match", f"[{address}]" if ":" in address else address, port)
        worker.started.result()
        while running.is_alive():
            running.join(_SWEEP_SECONDS)
            results.drop_old()


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code) if code > 0 else "no such address"
        raise InputError(f"{host}:{port}: cannot listen there ({cause}); change --host or --port") from error
