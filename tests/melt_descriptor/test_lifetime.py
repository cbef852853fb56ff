"""Queueing, cancelling and dying. A base that waits for a file holds each match for as long as needed."""

import signal

import pytest

from java_bridge.logmap_jars import logmap_jar
from tests.melt_descriptor.client import Server, answer, running
from tests.support import eventually


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "open"


@pytest.fixture
def held(tmp_path, gate):
    """Once the gate is open its base fails, so that the built-in one answers."""
    (script := tmp_path / "waiting.sh").write_text(f"until [ -e {gate} ]; do sleep 0.1; done; exit 3")
    with Server(
        tmp_path, "--max-queue", 2, "--base-command", f"sh {script} ${{source}} ${{target}}"
    ) as server:
        yield server


def start(server, pair):
    connection = server.upload({"source": pair[0], "target": pair[1]})
    return connection, eventually(lambda: server.named("source.rdf"))


def test_the_server_outlives_clients_that_leave_and_a_killed_worker(held, gate, pair, expected):
    assert held.match_urls(source=pair[0].as_uri(), target=pair[1].as_uri())[0] == 400
    first, base = start(held, pair)
    second = held.upload({"source": pair[0], "target": pair[1]})
    eventually(lambda: len(list(held.scratch.glob("*/request-*"))) == 2)
    assert held.match(*pair)[0] == 503
    assert answer(held.send("GET", "/match"))[0] == 200

    second.close()
    eventually(lambda: len(list(held.scratch.glob("*/request-*"))) == 1)
    assert running(base)
    first.close()
    eventually(lambda: not running(base) and not list(held.scratch.glob("*/request-*")))

    third, base = start(held, pair)
    held.named("worker_loop")[0].kill()
    status, message = answer(third)
    assert (status, b"enough memory" in message) == (500, True)
    eventually(lambda: not running(base))

    gate.touch()
    assert held.match(*pair) == (200, expected)
    assert "the built-in base took its place" in held.log
    assert (len(held.family()), held.files()) == (1, [])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_a_server_that_is_stopped_in_a_match(held, pair, number):
    connection, _ = start(held, pair)
    held.stop(number)
    connection.close()
    assert not list(held.scratch.iterdir())
    assert "Traceback" not in held.log


def test_a_killed_jvm_gives_way_to_the_built_in_base(tmp_path, pair, expected):
    logmap_jar()
    with Server(tmp_path, "--base", "logmap") as server:
        connection = server.upload({"source": pair[0], "target": pair[1]})
        eventually(lambda: server.named("py4j.GatewayServer"))[0].kill()
        assert answer(connection) == (200, expected)
        assert "logmap failed" in server.log
        assert (len(server.family()), server.files()) == (1, [])
