"""`twinmap match`: align two ontologies."""

from __future__ import annotations

import argparse
import logging
import sys

from matcher.cli.options import add_settings, read_settings

log = logging.getLogger(__name__)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser("match", help="align two ontologies", description="Align two ontologies.")
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="the suffix picks the format (default: RDF on stdout)"
    )
    parser.add_argument("--report", metavar="FILE.html", help="a page on which to review the mappings")
    parser.add_argument(
        "--outdated", metavar="FILE.tsv", help="list the known mappings to retired or vanished terms"
    )
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Match, write the outputs, and log the summary.

    :param arguments: The parsed command line.
    """
    from matcher.alignment.formats.writing import check_output
    from matcher.api.matching import match
    from matcher.core.files import check_writable, local_path, replacing
    from matcher.report.curation import format_outdated
    from matcher.report.page import check_report

    settings = read_settings(arguments)
    if arguments.output:
        check_output(arguments.output)
    if arguments.report:
        check_report(arguments.report)
    if arguments.outdated:
        check_writable(local_path(arguments.outdated))
    result = match(arguments.source, arguments.target, settings)
    if arguments.output:
        result.write(arguments.output)
    else:
        sys.stdout.buffer.write(result.to_bytes())
        sys.stdout.buffer.flush()
    if arguments.report:
        result.write_report(arguments.report)
    if arguments.outdated:
        with replacing(local_path(arguments.outdated)) as file:
            file.write(format_outdated(result.outdated_mappings()))
    log.log(logging.INFO if len(result) else logging.WARNING, "%s", result.summary)
