"""Answering a HOBBIT benchmark's tasks over RabbitMQ. Matching in a worker keeps the heartbeats going."""

import logging
import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pika

import matcher
from melt_descriptor.hobbit import messages
from melt_descriptor.hobbit.inbox import Inbox
from melt_descriptor.job import Job
from melt_descriptor.worker import POLL_SECONDS, Ticket, Worker

# The end-of-tasks command can overtake tasks and files, so only silence after it ends the run.
QUIET_SECONDS = 3.0
PATIENT_SECONDS = 60.0
"""The silence that ends the run although something that was announced has not come."""
_COMMANDS = "hobbit.command"
_ATTEMPTS, _RETRY_SECONDS = 16, 5

log = logging.getLogger(__name__)


def run_adapter(settings: matcher.Settings) -> None:
    """Answer a benchmark's tasks, through the broker that the environment names, until it has no more.

    :param settings: The operator's choices.
    """
    broker, session = _environment("HOBBIT_RABBIT_HOST"), _environment("HOBBIT_SESSION_ID")
    logging.getLogger("pika").setLevel(logging.CRITICAL)
    try:
        address = pika.URLParameters(f"amqp://{broker}")
        address.connection_attempts, address.retry_delay = _ATTEMPTS, _RETRY_SECONDS
    except ValueError as error:
        raise matcher.InputError(f"HOBBIT_RABBIT_HOST: {error}; write it as host or host:port") from error
    try:
        with Worker(settings) as worker:
            worker.started.result()
            with pika.BlockingConnection(address) as connection:
                _Adapter(connection, session, worker).run()
    except (pika.exceptions.AMQPError, OSError) as error:
        cause = " ".join(repr(error).split())[:200]
        raise matcher.TwinmapError(f"{address.host}: RabbitMQ failed ({cause}); check the broker") from error


def _environment(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise matcher.InputError(f"{name}: it is not set; the HOBBIT platform sets it when it starts the image")


class _Adapter:
    def __init__(self, connection: Any, session: str, worker: Worker) -> None:
        self._connection, self._channel = connection, connection.channel()
        self._session, self._worker = session, worker
        self._store = f"hobbit.system-evalstore.{session}"
        self._inbox = Inbox(worker.folder)
        self._announced: set[str] = set()
        self._used: set[str] = set()
        self._waiting: list[messages.Task] = []
        self._running: list[tuple[bytes, Ticket]] = []
        self._told_to_end = False
        self._last_heard = time.monotonic()

    def run(self) -> None:
        self._subscribe()
        ready = messages.framed(self._session.encode()) + messages.SYSTEM_READY
        self._channel.basic_publish(_COMMANDS, "", ready)
        log.info("ready for the tasks of session %s", self._session)
        while not self._finished():
            self._connection.process_data_events(POLL_SECONDS)
            self._start_tasks()
            self._send_results()
        for task in self._waiting:
            self._give_up(task.id, "its files did not arrive")

    def _subscribe(self) -> None:
        self._channel.confirm_delivery()
        self._channel.basic_qos(prefetch_count=64)
        self._channel.exchange_declare(_COMMANDS, "fanout", auto_delete=True)
        own = self._channel.queue_declare("", exclusive=True).method.queue
        self._channel.queue_bind(own, _COMMANDS)
        self._channel.basic_consume(own, partial(self._deliver, self._on_command))
        self._channel.queue_declare(self._store, auto_delete=True)
        self._consume(f"hobbit.datagen-system.{self._session}", self._on_data)
        self._consume(f"hobbit.taskgen-system.{self._session}", self._on_task)

    def _consume(self, queue: str, handle: Callable[[bytes], None]) -> None:
        def hear(body: bytes) -> None:
            self._last_heard = time.monotonic()
            handle(body)

        self._channel.queue_declare(queue, auto_delete=True)
        self._channel.basic_consume(queue, partial(self._deliver, hear))

    def _deliver(self, handle: Callable[[bytes], None], channel: Any, how: Any, _: Any, body: bytes) -> None:
        try:
            handle(body)
        except ValueError as error:
            log.warning("ignoring a malformed message (%s)", error)
        channel.basic_ack(how.delivery_tag)

    def _on_command(self, body: bytes) -> None:
        session, command = messages.first_field(body)
        ours = session in (self._session.encode(), b"BROADCAST")
        if ours and command[:1] == messages.TASK_GENERATION_FINISHED:
            self._told_to_end, self._last_heard = True, time.monotonic()

    def _on_data(self, body: bytes) -> None:
        for queue in messages.fields(body)[1:]:
            self._expect_files(queue.decode())

    def _expect_files(self, queue: str) -> None:
        if queue not in self._announced:
            self._announced.add(queue)
            self._consume(queue, partial(self._inbox.add, queue))

    def _on_task(self, body: bytes) -> None:
        task_id, payload = messages.fields(body)
        try:
            task = messages.read_task(task_id, payload)
        except ValueError as error:
            self._give_up(task_id, f"it is no OAEI matching task ({error})")
            return
        self._expect_files(task.queue)
        self._used.add(task.queue)
        self._waiting.append(task)

    def _start_tasks(self) -> None:
        waiting, self._waiting = self._waiting, []
        for task in waiting:
            source, target = (self._inbox.whole(task.queue, name) for name in (task.source, task.target))
            if source and target:
                self._running.append(
                    (task.id, self._worker.submit(Job(source, target, None, task.parameters)))
                )
            else:
                self._waiting.append(task)

    def _send_results(self) -> None:
        while self._running and self._running[0][1].answer.done():
            task_id, ticket = self._running.pop(0)
            try:
                self._send(task_id, ticket.answer.result())
            except matcher.TwinmapError as error:
                self._give_up(task_id, str(error))

    def _give_up(self, task_id: bytes, cause: str) -> None:
        """The protocol has no errors, and stopping would cost the other tasks their scores."""
        log.error("task %r gets an empty alignment: %s", task_id.decode(errors="replace"), cause)
        self._send(task_id, matcher.Alignment().to_bytes())

    def _send(self, task_id: bytes, alignment: bytes) -> None:
        self._channel.basic_publish("", self._store, messages.result(task_id, alignment))

    def _finished(self) -> bool:
        if not self._told_to_end or self._running:
            return False
        complete = self._used and self._used == self._announced and not self._waiting
        return time.monotonic() - self._last_heard > (QUIET_SECONDS if complete else PATIENT_SECONDS)
