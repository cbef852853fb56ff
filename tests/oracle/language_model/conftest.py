import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.seen = self.path, self.headers["Authorization"]
        reply = self.server.reply(request)
        if isinstance(reply, str):
            reply = 200, {"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}
        status, body, *headers = reply
        data = json.dumps(body, indent=4).encode()
        self.send_response(status)
        for header in ("Content-Length", len(data)), *headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A chat server whose `reply` gives a text, or a status, a body and headers. The cache is empty."""
    monkeypatch.setattr("matcher.oracle.language_model.cache.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr("matcher.oracle.language_model.retrying._FIRST_WAIT", 0.001)
    monkeypatch.delenv("TWINMAP_ORACLE_KEY", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as mock:
        mock.requests, mock.url = [], f"http://127.0.0.1:{mock.server_port}/v1"
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        yield mock
        mock.shutdown()
