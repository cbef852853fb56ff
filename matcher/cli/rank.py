"""`twinmap rank`: order each query's candidates."""

from __future__ import annotations

import argparse

from matcher.cli.options import add_knowledge, add_reading, read_settings


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "rank",
        help="order the candidates of a Bio-ML file",
        description="Order each query's candidates, best first.",
    )
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("candidates", metavar="CANDIDATES.tsv", help="with SrcEntity and TgtCandidates")
    parser.add_argument("-o", "--output", metavar="OUT", required=True)
    add_knowledge(parser)
    add_reading(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from matcher.alignment.ranking_files import write_rankings
    from matcher.api.ranking import rank
    from matcher.core.files import check_writable

    check_writable(arguments.output)
    queries = rank(arguments.source, arguments.target, arguments.candidates, read_settings(arguments))
    write_rankings(queries, arguments.output)
