"""`twinmap subsumptions`: what an alignment implies, and one ontology lacks."""

from __future__ import annotations

import argparse
import logging
import sys
from collections import Counter
from pathlib import Path

from matcher.cli.options import add_reading, read_settings

log = logging.getLogger(__name__)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "subsumptions",
        help="list the subsumptions that an alignment implies and one ontology lacks",
        description="List the subsumptions that an alignment implies and one ontology lacks. "
        "Each is a gap in that ontology, or the sign of a wrong mapping.",
    )
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("alignment", metavar="ALIGNMENT", help="Alignment RDF, SSSOM or another table")
    parser.add_argument("-o", "--output", metavar="OUT.tsv", help="(default: stdout)")
    add_reading(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Write the table of missing subsumptions.

    :param arguments: The parsed command line.
    """
    from matcher.core.files import check_writable, replacing
    from matcher.core.tables import format_row
    from matcher.report.subsumptions import Subsumption, missing_subsumptions
    from matcher.task.task import read_ontology

    if arguments.output:
        check_writable(arguments.output)
    settings = read_settings(arguments)
    source, target = read_ontology(arguments.source, settings), read_ontology(arguments.target, settings)
    missing = missing_subsumptions(source, target, arguments.alignment)
    rows = (Subsumption._fields, *missing)
    table = "".join(format_row(" ".join(cell.split()) for cell in row) for row in rows).encode(
        errors="replace"
    )
    if arguments.output:
        with replacing(Path(arguments.output)) as file:
            file.write(table)
    else:
        sys.stdout.buffer.write(table)
        sys.stdout.buffer.flush()
    counts = Counter(row.lacking for row in missing)
    log.info("%s lacks %d, and %s lacks %d", source.name, counts["source"], target.name, counts["target"])
