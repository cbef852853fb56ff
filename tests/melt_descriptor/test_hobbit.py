"""The adapter against a private RabbitMQ on loopback, with this file in the benchmark's role."""

import os
import socket
import struct
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import pika
import pytest
from hypothesis import given
from hypothesis import strategies as st

import matcher
from java_bridge.workspace import Workspace
from melt_descriptor.hobbit.inbox import Inbox
from tests.melt_descriptor.client import TWINMAP
from tests.support import eventually

# Debian's script on the PATH would start the system's broker, under another user.
RABBITMQ = Path("/usr/lib/rabbitmq/bin/rabbitmq-server")
SESSION = "1700000000"


def sized(*fields):
    encoded = (field if isinstance(field, bytes) else field.encode() for field in fields)
    return b"".join(struct.pack(">i", len(field)) + field for field in encoded)


def chunks(name, data, size=100):
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    return [sized(name) + struct.pack(">i", number) + piece for number, piece in enumerate([*pieces, b""])]


def free_ports(count):
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [str(listener.getsockname()[1]) for listener in listeners]


@pytest.fixture(scope="module")
def broker():
    if not RABBITMQ.exists():
        pytest.skip("needs Debian's rabbitmq-server")
    port, names_port, node_port = free_ports(3)
    with Workspace() as workspace:
        folder = workspace.folder
        (folder / "rabbitmq.conf").write_text(f"listeners.tcp.1 = 127.0.0.1:{port}\n")
        (folder / "plugins").write_text("[].")
        environment = {
            "HOME": str(folder),
            "ERL_EPMD_PORT": names_port,
            "ERL_EPMD_ADDRESS": "127.0.0.1",
            "RABBITMQ_NODENAME": "twinmap@localhost",
            "RABBITMQ_DIST_PORT": node_port,
            "RABBITMQ_CONFIG_FILE": str(folder / "rabbitmq.conf"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(folder / "plugins"),
            "RABBITMQ_MNESIA_BASE": str(folder / "data"),
            "RABBITMQ_LOG_BASE": str(folder / "logs"),
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": "+S 1 -kernel inet_dist_use_interface {127,0,0,1}",
        }
        log = folder / "broker.log"
        # Started here, the name server ends with the workspace; Erlang would leave it running.
        workspace.start(["epmd"], output=log, environment=environment)
        server = workspace.start([str(RABBITMQ)], output=log, cwd=folder, environment=environment)
        eventually(lambda: b"completed with" in log.read_bytes() or server.poll() is not None)
        assert server.poll() is None, log.read_text()
        yield f"127.0.0.1:{port}"


class Benchmark:
    def __init__(self, channel):
        self.channel = channel
        channel.confirm_delivery()
        channel.exchange_declare("hobbit.command", "fanout", durable=False, auto_delete=True)
        self.commands = channel.queue_declare("", exclusive=True).method.queue
        channel.queue_bind(self.commands, "hobbit.command")

    def send(self, queue, *bodies):
        self.channel.queue_declare(queue, durable=False, exclusive=False, auto_delete=True)
        for body in bodies:
            self.channel.basic_publish("", queue, body)

    def command(self, session, number):
        self.channel.basic_publish("hobbit.command", "", sized(session) + bytes([number]))

    def task(self, name, queue, files, flags):
        payload = sized("RDFXML", *files, *flags.split(), queue)
        self.send(f"hobbit.taskgen-system.{SESSION}", sized(name, payload))

    def take(self, queue):
        return self.channel.basic_get(queue, auto_ack=True)[2]


def test_a_benchmark_whose_end_is_announced_early_is_completed(broker, pair, expected, tmp_path):
    platform = {"HOBBIT_RABBIT_HOST": broker, "HOBBIT_SESSION_ID": SESSION, "TMPDIR": str(tmp_path)}
    source, target = (path.read_bytes() for path in pair)
    with pika.BlockingConnection(pika.URLParameters(f"amqp://{broker}")) as connection:
        benchmark = Benchmark(connection.channel())
        benchmark.send(store := f"hobbit.system-evalstore.{SESSION}")
        adapter = subprocess.Popen([*TWINMAP, "hobbit"], env=os.environ | platform)
        try:
            assert eventually(lambda: benchmark.take(benchmark.commands)) == sized(SESSION) + b"\x01"
            benchmark.command(SESSION, 99)
            benchmark.command(SESSION, 15)
            benchmark.send(f"hobbit.datagen-system.{SESSION}", b"\xff", sized("RDFXML", "one", "two"))
            benchmark.task("all", "one", ["../a.owl", "b.owl"], "true true true true")
            benchmark.send("one", *chunks("../a.owl", source), *chunks("b.owl", target))
            benchmark.send(
                "two", *chunks("b.owl", target), *chunks("a.owl", source), *chunks("bad", b"<html>")
            )
            benchmark.task("unreadable", "two", ["bad", "b.owl"], "true true true true")
            benchmark.task("data", "two", ["a.owl", "b.owl"], "false true false false")
            assert adapter.wait(120) == 0
        finally:
            with suppress(ProcessLookupError):
                adapter.kill()
        results = set(iter(lambda: benchmark.take(store), None))
    assert results == {
        sized("all", sized(expected)),
        sized("unreadable", sized(matcher.Alignment().to_bytes())),
        sized("data", sized(matcher.match(*pair, entities=["data-properties"]).to_bytes())),
    }
    assert not list(tmp_path.iterdir())


def test_outside_the_platform_the_adapter_says_what_is_missing():
    done = subprocess.run(
        [*TWINMAP, "hobbit"], capture_output=True, env=os.environ | {"HOBBIT_RABBIT_HOST": ""}
    )
    assert (done.returncode, done.stderr.partition(b";")[0]) == (
        1,
        b"twinmap: HOBBIT_RABBIT_HOST: it is not set",
    )


@given(st.binary(max_size=30), st.randoms())
def test_chunks_make_the_file_in_any_order(tmp_path_factory, data, random):
    inbox, bodies = Inbox(tmp_path_factory.mktemp("inbox")), chunks("name", data, 4)
    random.shuffle(bodies)
    for body in bodies:
        assert inbox.whole("queue", b"name") is None
        inbox.add("queue", body)
    assert inbox.whole("queue", b"name").read_bytes() == data
