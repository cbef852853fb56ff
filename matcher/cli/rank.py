"""`twinmap rank`: order each query's candidates."""

from __future__ import annotations

import argparse

from matcher.cli.options import add_knowledge, add_reading, read_settings


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "rank",
        help="order the candidates of a Bio-ML or DISO file",
        description="Order each query's candidates, best first.",
    )
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("candidates", metavar="CANDIDATES", help="a Bio-ML table, or DISO's pools.jsonl")
    parser.add_argument(
        "-o", "--output", metavar="OUT", required=True, help="in the form that the track takes"
    )
    parser.add_argument("--scores", action="store_true", help="write each candidate's confidence too")
    add_knowledge(parser)
    add_reading(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Rank the queries, and write them.

    :param arguments: The parsed command line.
    """
    from matcher.alignment.ranking_files import write_rankings
    from matcher.api.ranking import rank
    from matcher.core.files import check_writable

    check_writable(arguments.output)
    queries = rank(arguments.source, arguments.target, arguments.candidates, read_settings(arguments))
    write_rankings(queries, arguments.output, scores=arguments.scores)
