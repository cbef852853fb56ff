"""`twinmap track`: match every test case of a MELT local track."""

from __future__ import annotations

import argparse
import logging
from pathlib import Path

from matcher.cli.options import add_settings, read_settings
from matcher.errors import InputError

log = logging.getLogger(__name__)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "track",
        help="match every test case of a MELT track",
        description="Match every test case of a MELT local track; --method paper trains one model for all."
        " --base-alignment, --input-alignment and --disjoint name a file within each test case's folder.",
    )
    parser.add_argument(
        "track", metavar="DIR", help="holds a folder with source.* and target.* for each case"
    )
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help="a folder for the alignments")
    parser.add_argument("--format", default="rdf", metavar="SUFFIX", help="such as sssom.tsv (default: rdf)")
    add_settings(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Match each test case, and write its alignment.

    :param arguments: The parsed command line.
    """
    from matcher.alignment.formats.writing import check_output
    from matcher.api.track import match_track

    results = match_track(arguments.track, read_settings(arguments))
    folder, suffix = Path(arguments.output), arguments.format.lstrip(".")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot make this folder ({error.strerror}); choose another") from error
    check_output(folder / f"case.{suffix}")
    for name, result in results:
        result.write(folder / f"{name}.{suffix}")
        log.info("%s: %s", name, result.summary)
