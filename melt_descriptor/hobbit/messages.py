"""HOBBIT's wire format, in which each field is its length in four bytes and then its bytes."""

from typing import NamedTuple

from melt_descriptor.parameters import Parameters

SYSTEM_READY = b"\x01"
TASK_GENERATION_FINISHED = b"\x0f"


class Task(NamedTuple):
    """One test case, as the benchmark announces it."""

    id: bytes
    queue: str
    """Where its two files arrive."""
    source: bytes
    target: bytes
    parameters: Parameters


def framed(*fields: bytes) -> bytes:
    """Join fields into a message.

    :param fields: Their bytes.
    """
    return b"".join(len(field).to_bytes(4) + field for field in fields)


def first_field(body: bytes) -> tuple[bytes, bytes]:
    """Give the first field, and all that follows it.

    :param body: A message of framed fields.
    """
    end = _end_of_field(body, 0)
    return body[4:end], body[end:]


def fields(body: bytes) -> list[bytes]:
    """Split a message into its fields, or raise a ValueError.

    :param body: A message of framed fields.
    """
    found, start = [], 0
    while start < len(body):
        end = _end_of_field(body, start)
        found.append(body[start + 4 : end])
        start = end
    return found


def _end_of_field(body: bytes, start: int) -> int:
    end = start + 4 + int.from_bytes(body[start : start + 4])
    if end > len(body):
        raise ValueError("a field runs past the end of its message")
    return end


def read_task(task_id: bytes, payload: bytes) -> Task:
    """Read the announcement of a test case.

    :param task_id: The platform's identifier of the task.
    :param payload: Its framed fields.
    """
    _syntax, source, target, classes, data, objects, instances, queue, *types = fields(payload)
    parameters = Parameters(
        classes=classes.lower() == b"true",
        data_properties=data.lower() == b"true",
        object_properties=objects.lower() == b"true",
        instances=instances.lower() == b"true",
        instance_types=frozenset(iri.decode() for iri in types if iri),
    )
    return Task(task_id, queue.decode(), source, target, parameters)


def result(task_id: bytes, alignment: bytes) -> bytes:
    """Make the message that answers a task.

    The OAEI benchmarks frame the alignment once more than the platform does.

    :param task_id: The platform's identifier of the task.
    :param alignment: Alignment RDF.
    """
    return framed(task_id, framed(alignment))
