"""The Hub's real client, in a process of its own, against a stand-in for the Hub that counts requests."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from matcher.embedding.encoder import ENGLISH, default_encoder, named_encoder

CONTENT, COMMIT = b"weights", "a" * 40
SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
READ_PINNED = (
    "from matcher.embedding.hub import PinnedFile\n"
    f"file = PinnedFile('maker/model', '{COMMIT}', 'w.bin', 7, '{hashlib.sha256(CONTENT).hexdigest()}')\n"
    "print(file.path().read_text())"
)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.send_response(200 if self.path == f"/maker/model/resolve/{COMMIT}/w.bin" else 404)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", '"tag"')
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.content = [], CONTENT
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def run(code, hub, **variables):
    variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_OFFLINE": "0"}
    return subprocess.run(
        [sys.executable, "-c", code], env=os.environ | variables, capture_output=True, text=True
    )


def test_a_file_is_downloaded_once_and_again_when_it_is_damaged(hub, tmp_path):
    assert run(READ_PINNED, hub, HF_HUB_CACHE=str(tmp_path)).stdout == "weights\n"
    hub.requests.clear()
    assert run(READ_PINNED, hub, HF_HUB_CACHE=str(tmp_path)).stdout == "weights\n"
    assert not hub.requests
    next(tmp_path.rglob("w.bin")).write_text("weighty")
    again = run(READ_PINNED, hub, HF_HUB_CACHE=str(tmp_path))
    assert again.stdout == "weights\n" and "damaged" in again.stderr


def test_other_content_is_refused_and_not_kept(hub, tmp_path):
    hub.content = b"swapped"
    assert "not the file that was published" in run(READ_PINNED, hub, HF_HUB_CACHE=str(tmp_path)).stderr
    hub.content = CONTENT
    assert run(READ_PINNED, hub, HF_HUB_CACHE=str(tmp_path)).stdout == "weights\n"


def test_cached_models_make_no_request(hub, tmp_path):
    assert default_encoder(ENGLISH) and named_encoder(SMALL_MODEL)
    from huggingface_hub.constants import HF_HUB_CACHE

    code = (
        "from matcher.embedding.encoder import *\n"
        f"for it in default_encoder(ENGLISH), named_encoder('{SMALL_MODEL}'): print(it.encode(['a']).shape)"
    )
    assert run(code, hub, HF_HOME=str(tmp_path), HF_HUB_CACHE=HF_HUB_CACHE).stdout == "(1, 384)\n" * 2
    assert not hub.requests


def test_no_code_is_loaded_from_a_models_folder(tmp_path):
    from huggingface_hub import try_to_load_from_cache

    from matcher import InputError

    named_encoder(SMALL_MODEL)
    folder, mark = tmp_path / "model", tmp_path / "ran"
    shutil.copytree(os.path.dirname(try_to_load_from_cache(SMALL_MODEL, "modules.json")), folder)
    (folder / "own_module.py").write_text(f"open({str(mark)!r}, 'w')\nclass Own: ...")
    (folder / "modules.json").write_text(
        json.dumps([{"idx": 0, "name": "0", "path": "", "type": "own_module.Own"}])
    )
    with pytest.raises(InputError, match="cannot load it"):
        named_encoder(str(folder))
    assert not mark.exists()
