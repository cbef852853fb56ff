"""The `twinmap` command: argument parsing and printing only."""

import argparse
import gc
import logging
import signal
import sys
from collections.abc import Sequence
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import NoReturn

from matcher.cli import constraints, divide, evaluate, fetch, match, rank, subsumptions, track
from matcher.errors import TwinmapError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see {self.prog} --help\n")


def main(argv: Sequence[str] | None = None) -> int:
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
    except TwinmapError as error:
        print("twinmap:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("twinmap: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:
        return 1
    gc.freeze()  # Or the interpreter's exit walks through everything once more.
    return 0


def _protect_inputs(arguments: argparse.Namespace) -> None:
    """No command writes over a file that another of its arguments names."""
    from matcher.core.files import check_not_input, local_path

    given = vars(arguments).copy()
    outputs = [given.pop(name, None) for name in ("output", "report", "plot")]
    values = chain.from_iterable(value if isinstance(value, list) else [value] for value in given.values())
    inputs = [value for value in values if isinstance(value, str | Path)]
    for output in filter(None, outputs):
        check_not_input(local_path(output), *inputs)


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(prog="twinmap", description="Align two ontologies.")
    parser.add_argument("--version", action="version", version=metadata.version("twinmap"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (match, divide, track, evaluate, rank, constraints, subsumptions, fetch):
        module.register(commands)
    for plugin in metadata.distribution("twinmap").entry_points.select(group="twinmap.commands"):
        plugin.load()(commands)
    return parser
