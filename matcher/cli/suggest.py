"""`twinmap suggest`: the best classes for each of a list of terms."""

from __future__ import annotations

import argparse
import logging
import sys

from matcher.cli.options import add_publishing, add_reading, add_side_scope, comma_list, given_settings

log = logging.getLogger(__name__)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "suggest",
        help="give each of a list of terms its best classes",
        description="Give each term its best classes, with confidences, as SSSOM.",
    )
    add = parser.add_argument
    add(
        "terms",
        metavar="TERMS",
        help="a term to a line, a CSV or TSV table, or an ontology's unmapped entities",
    )
    add("ontology", metavar="ONTOLOGY")
    add("-k", type=int, default=5, metavar="N", help="the most suggestions for a term (default: 5)")
    add("-o", "--output", metavar="OUT.sssom.tsv", help="(default: stdout)")
    add("--column", metavar="TITLE", help="the column that holds the terms")
    add("--threshold", type=float, metavar="X", help="the least confidence to output, from 0 to 1")
    add("--encoder", metavar="MODEL", help="a sentence-transformers model, by name or folder")
    add(
        "--entities",
        type=comma_list,
        metavar="KINDS",
        help="what to suggest, as for match (default: classes)",
    )
    add_side_scope(parser.add_argument_group("scope in ONTOLOGY").add_argument, "target")
    add = parser.add_argument_group("where TERMS is an ontology").add_argument
    add_side_scope(add, "source")
    add(
        "--input-alignment",
        action="append",
        metavar="FILE",
        help="known mappings, true and false; repeatable",
    )
    add_publishing(parser)
    add_reading(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Write the suggestions, and log the summary.

    :param arguments: The parsed command line.
    """
    from matcher.api.suggesting import check_suggestions_output, suggest

    if arguments.output:
        check_suggestions_output(arguments.output)
    options = given_settings(arguments)
    found = suggest(arguments.terms, arguments.ontology, k=arguments.k, column=arguments.column, **options)
    if arguments.output:
        found.write(arguments.output)
    else:
        sys.stdout.buffer.write(found.to_bytes())
        sys.stdout.buffer.flush()
    log.info("%s", found.summary)
