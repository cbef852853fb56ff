"""The `twinmap` command: argument parsing and printing only."""

import argparse
import gc
import logging
import signal
import sys
from collections.abc import Sequence
from importlib import metadata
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
        arguments.run(arguments)
    except TwinmapError as error:
        print("twinmap:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("twinmap: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(prog="twinmap", description="Align two ontologies.")
    parser.add_argument("--version", action="version", version=metadata.version("twinmap"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (match, divide, track, evaluate, rank, constraints, subsumptions, fetch):
        module.register(commands)
    for plugin in metadata.distribution("twinmap").entry_points.select(group="twinmap.commands"):
        plugin.load()(commands)
    return parser
