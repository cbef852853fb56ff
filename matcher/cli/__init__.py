"""The `twinmap` command: argument parsing and printing only."""

import argparse
import errno
import gc
import logging
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

from matcher.cli import (
    constraints,
    diff,
    divide,
    evaluate,
    fetch,
    match,
    rank,
    review,
    subsumptions,
    suggest,
    track,
)
from matcher.errors import TwinmapError

# How torch, C++ libraries and threading say it.
_OUT_OF_MEMORY = re.compile("can't allocate memory|out of memory|bad_alloc|can't start new thread")
# Idle threads of numerical libraries are to sleep at once. The libraries read this as they load.
_NO_SPINNING = {"OPENBLAS_THREAD_TIMEOUT": "4", "OMP_WAIT_POLICY": "PASSIVE"}


class _StoreOnce(argparse.Action):
    """argparse keeps the last of several values, and drops the others without a word."""

    given = False

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        if self.given and getattr(namespace, self.dest) != values:
            parser.error(f"{option_string} takes one value, and is given twice")
        self.given = True
        setattr(namespace, self.dest, values)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see {self.prog} --help\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status.

    :param argv: The arguments, if not the process's own.
    """
    for variable, value in _NO_SPINNING.items():
        os.environ.setdefault(variable, value)
    arguments = _parser().parse_args(argv)
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    if not getattr(arguments, "quiet", False):
        for package in ("matcher", "java_bridge", "melt_descriptor"):
            logging.getLogger(package).setLevel(logging.INFO)
    gc.set_threshold(
        200_000
    )  # Millions of names are made and none is garbage; looking takes a fifth of a run.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # So that clean-up runs.
    try:
        _protect_inputs(arguments)
        arguments.run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except TwinmapError as error:
        print("twinmap:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("twinmap: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except OSError as error:
        _drop_unwritten_output()
        if not isinstance(error, BrokenPipeError):
            print(f"twinmap: {_system_fault(error)}", file=sys.stderr)
        return 1
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and not _OUT_OF_MEMORY.search(str(error)):
            raise
        print("twinmap: out of memory; free some, or use a larger machine", file=sys.stderr)
        return 1
    gc.freeze()  # Or the interpreter's exit walks through everything once more.
    return 0


def _drop_unwritten_output() -> None:
    """The interpreter would try again as it exits, and print the failure in its own words."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _system_fault(error: OSError) -> str:
    if error.errno == errno.ENOSPC and not error.filename:
        return f"cannot write the output ({error.strerror}); free some space, or write elsewhere"
    return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)


def _protect_inputs(arguments: argparse.Namespace) -> None:
    """No command writes over a file that another of its arguments names."""
    from matcher.core.files import check_not_input, local_path

    given = vars(arguments).copy()
    outputs = [given.pop(name, None) for name in ("output", "report", "plot", "outdated")]
    values = chain.from_iterable(value if isinstance(value, list) else [value] for value in given.values())
    inputs = [value for value in values if isinstance(value, str | Path)]
    for output in filter(None, outputs):
        check_not_input(local_path(output), *inputs)


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(prog="twinmap", description="Align two ontologies.")
    parser.add_argument("--version", action="version", version=metadata.version("twinmap"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (
        match,
        suggest,
        review,
        divide,
        track,
        evaluate,
        diff,
        rank,
        constraints,
        subsumptions,
        fetch,
    ):
        module.register(commands)
    for plugin in metadata.distribution("twinmap").entry_points.select(group="twinmap.commands"):
        plugin.load()(commands)
    return parser
