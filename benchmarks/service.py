"""Time and soak `twinmap serve`.

Usage: python -m benchmarks.service conference|soak DATA

DATA holds conference/*/source.* and target.*. `conference` times a warm server on all its pairs. `soak` sends
200 matches in a row and then 8 at once, among bad uploads and dropped connections, and then kills a JVM in a
match. It fails if an answer is wrong, if memory grows, or if a process or a file is left.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matcher
from tests.melt_descriptor import client

Pair = tuple[Path, Path]
harness: Any = client  # Test code has no types.

_IN_A_ROW, _AT_ONCE, _WITH_LOGMAP = 200, 8, 3
_MOST_GROWTH = 1.1


@contextmanager
def serving(*options: str) -> Iterator[Any]:
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        with harness.Server(Path(folder), *options) as server:
            print(f"listening after {time.perf_counter() - started:.2f} s")
            yield server
            harness.eventually(lambda: len(server.family()) == 1 and not server.files(), 30)
        require(not list(server.scratch.iterdir()), "a file was left")


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise SystemExit(f"failed: {fault}")


def cpu_seconds(server: Any) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in (server.process, *server.family())))


def megabytes(server: Any) -> float:
    return float(sum(process.memory_info().rss for process in (server.process, *server.family())) / 1e6)


def conference(pairs: list[Pair]) -> None:
    with serving() as server:
        server.match(*pairs[0])
        started, used = time.perf_counter(), cpu_seconds(server)
        require(all(server.match(*pair)[0] == 200 for pair in pairs), "a match was refused")
        seconds = time.perf_counter() - started
        print(f"{len(pairs)} pairs: {seconds:.1f} s, {cpu_seconds(server) - used:.1f} CPU s")


def disturb(server: Any, pair: Pair, number: int) -> None:
    if number % 10 == 3:
        require(server.match(b"<html></html>", pair[1])[0] == 400, "a bad upload was not refused")
    elif number % 10 == 7:
        server.abandon_upload(1 << 20)


def leave_a_match(server: Any, pair: Pair) -> None:
    connection = server.upload({"source": pair[0], "target": pair[1]})
    time.sleep(0.03)
    connection.close()


def soak(pairs: list[Pair]) -> None:
    """A replaced worker would hide a leak, so clients leave matches only after memory is measured."""
    right = {pair: (200, matcher.match(*pair, imports="none").to_bytes()) for pair in pairs}
    with serving() as server:
        sizes = []
        for number in range(_IN_A_ROW):
            pair = pairs[number % len(pairs)]
            disturb(server, pair, number)
            require(server.match(*pair) == right[pair], f"match {number} is wrong")
            sizes.append(megabytes(server))
        settled = sizes[len(pairs)]
        print(f"memory: {settled:.0f} MB after one round, {sizes[-1]:.0f} MB after {_IN_A_ROW} matches")
        require(sizes[-1] <= _MOST_GROWTH * settled, "memory grew")
        at_once(server, pairs[:_AT_ONCE], right)
    with serving("--base", "logmap") as server:
        for pair in pairs[:_WITH_LOGMAP]:
            kill_the_jvm(server, pair, right[pair])
    print("every answer was right, and nothing was left behind")


def at_once(server: Any, pairs: list[Pair], right: dict[Pair, tuple[int, bytes]]) -> None:
    sent = {}
    for number, pair in enumerate(pairs):
        leave_a_match(server, pair)
        sent[pair] = server.upload({"source": pair[0], "target": pair[1]})
        if number % 2:
            server.abandon_upload(1 << 20)
    disturb(server, pairs[0], 3)
    require(all(harness.answer(sent[pair]) == right[pair] for pair in sent), "a concurrent match is wrong")


def kill_the_jvm(server: Any, pair: Pair, built_in: tuple[int, bytes]) -> None:
    connection = server.upload({"source": pair[0], "target": pair[1]})
    harness.eventually(lambda: server.named("py4j.GatewayServer"))[0].kill()
    require(harness.answer(connection) == built_in, "the built-in base did not take LogMap's place")
    with_logmap = matcher.match(*pair, bases=["logmap"], imports="none").to_bytes()
    require(server.match(*pair) == (200, with_logmap), "LogMap did not come back")


def main(arguments: list[str]) -> None:
    runs = {"conference": conference, "soak": soak}
    if len(arguments) != 2 or arguments[0] not in runs:
        raise SystemExit(__doc__)
    folders = sorted(path.parent for path in Path(arguments[1]).glob("conference/*/source.*"))
    require(bool(folders), f"{arguments[1]} holds no Conference pairs")
    runs[arguments[0]]([(next(each.glob("source.*")), next(each.glob("target.*"))) for each in folders])


if __name__ == "__main__":
    main(sys.argv[1:])
