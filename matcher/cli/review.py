"""`twinmap review`: curate an alignment in the browser."""

from __future__ import annotations

import argparse
import gc
import sys
from functools import partial

from matcher.cli.options import add_settings, read_settings


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "review",
        help="curate an alignment in the browser",
        description="Match two ontologies, and review the mappings in the browser.",
    )
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument(
        "--decisions", required=True, metavar="FILE.sssom.tsv", help="read if it exists, and kept up to date"
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: 8765 if it is free; 0 takes any")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Serve the review until Ctrl-C.

    :param arguments: The parsed command line.
    """
    from matcher.review.server import serve_review

    serve_review(
        arguments.source,
        arguments.target,
        read_settings(arguments),
        decisions=arguments.decisions,
        port=arguments.port,
        on_ready=partial(_announce, arguments),
    )


def _announce(arguments: argparse.Namespace, address: str) -> None:
    import webbrowser

    gc.freeze()  # Or now and then an answer waits for a walk through both ontologies.
    print(
        f"Review at {address}\nEach decision is saved in {arguments.decisions}. Stop with Ctrl-C.", flush=True
    )
    if sys.stdout.isatty() and not arguments.no_browser:
        webbrowser.open(address)
