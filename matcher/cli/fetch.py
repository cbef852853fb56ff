"""`twinmap fetch`: download now what a match would download on first use."""

from __future__ import annotations

import argparse

from matcher.settings.match import BASES, Settings


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "fetch",
        help="download the models, and LogMap, for use offline",
        description="Download the models into $HF_HOME, and LogMap into $TWINMAP_CACHE.",
    )
    parser.add_argument(
        "--base", dest="bases", action="append", choices=BASES, help="get this base ready too"
    )
    parser.add_argument("--encoder", metavar="MODEL", help="this model instead of the default ones")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Fill the caches.

    :param arguments: The parsed command line.
    """
    from matcher.api.fetching import fetch

    fetch(Settings(bases=arguments.bases or (), encoder=arguments.encoder))
