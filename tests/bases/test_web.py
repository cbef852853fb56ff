import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug import Response

from matcher.bases.web import WebBase
from matcher.errors import BaseMatcherError
from tests.bases.cases import match_upload, serving

pytestmark = pytest.mark.usefixtures("scratch")


def test_the_request_has_melts_fields_and_the_urls_login(task):
    seen = []

    def handler(request):
        seen.append((request.method, request.full_path, list(request.files), request.authorization.password))
        return match_upload(request)

    with serving(handler) as url:
        WebBase(url.replace("//", "//ann:p%40ss@") + "/v2/match?fast=1", 60).match(task)
    assert seen == [("POST", "/v2/match?fast=1", ["source", "target"], "p@ss")]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Response("out of\nmemory", 500), r"status 500 \(out of memory\)"),
        (Response("", 307, {"Location": "/elsewhere"}), "status 307"),
        (Response("<html><body>Log in</body></html>"), "web page"),
        (Response(""), "empty"),
    ],
)
def test_a_failure_names_its_cause(answer, message, task):
    with serving(lambda _: answer) as url, pytest.raises(BaseMatcherError, match=message):
        WebBase(url, 60).match(task)


def test_a_server_that_is_not_listening(task):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(BaseMatcherError, match="check that the matcher is running"):
            WebBase(f"http://127.0.0.1:{reserved.getsockname()[1]}", 60).match(task)


def test_the_deadline_holds_while_an_answer_trickles(task):
    def trickle():
        for _ in range(1200):
            yield b" "
            time.sleep(0.05)

    with serving(lambda _: Response(trickle())) as url, pytest.raises(BaseMatcherError, match="deadline"):
        WebBase(url, 0.5).match(task)


def test_closing_from_another_thread_stops_the_match(task):
    arrived, released = threading.Event(), threading.Event()

    def handler(_):
        arrived.set()
        released.wait(60)
        return Response("")

    with serving(handler) as url, ThreadPoolExecutor() as pool:
        base = WebBase(url, 60)
        running = pool.submit(base.match, task)
        assert arrived.wait(60)
        base.close()
        with pytest.raises(BaseMatcherError, match="was stopped"):
            running.result(30)
        released.set()
