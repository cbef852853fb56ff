import time

import pytest
from werkzeug import Response

from matcher.core.http import HttpClient, HttpError, StatusError
from tests.bases.cases import serving


def test_json_is_posted_with_the_headers():
    with serving(lambda request: Response(request.json["say"] + request.headers["X-Key"])) as url:
        assert HttpClient(silence_seconds=30).read(url, json={"say": "a"}, headers={"X-Key": "b"}) == b"ab"


def test_only_a_roaming_client_follows_a_redirect():
    def handler(request):
        return Response("here") if request.path == "/new" else Response("", 302, {"Location": "/new"})

    with serving(handler) as url:
        assert HttpClient(silence_seconds=30, roaming=True).read(url) == b"here"
        with pytest.raises(StatusError, match="status 302") as refusal:
            HttpClient(silence_seconds=30).read(url)
    assert refusal.value.headers["location"] == "/new"


def test_only_a_roaming_client_uses_the_proxy(monkeypatch):
    with serving(lambda _: Response("direct")) as url, serving(lambda _: Response("proxy")) as proxy:
        monkeypatch.setenv("http_proxy", proxy)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert HttpClient(silence_seconds=30).read(url) == b"direct"
        assert HttpClient(silence_seconds=30, roaming=True).read(url) == b"proxy"


def trickle():
    for _ in range(600):
        yield b"x"
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("limits", "answer", "cause"),
    [
        ({"max_bytes": 10}, lambda _: Response(b"x" * 11), "over the limit"),
        ({"deadline_seconds": 0.3}, lambda _: Response(trickle()), "took over 0.3 s"),
        ({"silence_seconds": 0.2}, lambda _: time.sleep(0.6) or Response(""), "timed out"),
        ({}, lambda _: Response(iter([b"x"]), headers={"Content-Length": "9"}), "without sending complete"),
    ],
)
def test_each_limit_ends_the_request(limits, answer, cause):
    with serving(answer) as url, pytest.raises(HttpError, match=cause):
        HttpClient(**{"silence_seconds": 30} | limits).read(url)


def test_a_malformed_key_is_not_quoted():
    with serving(lambda _: Response("")) as url, pytest.raises(HttpError) as failure:
        HttpClient(silence_seconds=30).read(url, headers={"Authorization": "Bearer hunter2\n"})
    assert "hunter2" not in str(failure.value)
