"""`twinmap constraints`: derive disjointness constraints, to edit and pass back with `--disjoint`."""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from matcher.cli.options import add_settings, read_settings


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "constraints",
        help="derive disjointness constraints from a base's seeds",
        description="Write the constraints that `--disjoint auto` derives, as a table that --disjoint reads.",
    )
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("-o", "--output", metavar="FILE.tsv", help="default: stdout")
    add_settings(parser)
    parser.set_defaults(run=run, method="paper")


def run(arguments: argparse.Namespace) -> None:
    """Derive the constraints, and write them.

    :param arguments: The parsed command line.
    """
    from matcher.constraints.checking import constraints_of
    from matcher.core.files import check_writable, replacing
    from matcher.pipeline import Request, consult_bases
    from matcher.task.disjoint import AUTO, format_disjoint

    settings = replace(read_settings(arguments), method="paper", disjoint=AUTO)
    if arguments.output:
        check_writable(arguments.output)
    scoring, (base_results,) = consult_bases([Request(arguments.source, arguments.target, settings)])
    (task,) = scoring.tasks
    roots = constraints_of(task, base_results).roots
    table = format_disjoint(roots, task.source, task.target)
    if arguments.output:
        with replacing(Path(arguments.output)) as file:
            file.write(table)
    else:
        sys.stdout.buffer.write(table)
