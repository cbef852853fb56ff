"""`twinmap diff`: what a new alignment adds to an old one, removes and changes."""

from __future__ import annotations

import argparse
import logging
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matcher.alignment.comparison import Diff

_FIELDS = ("source", "source_label", "relation", "target", "target_label", "confidence")

log = logging.getLogger(__name__)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "diff",
        help="list what two alignments add, remove and change",
        description="List, as a table, the mappings that NEW adds to OLD, removes and changes.",
    )
    add = parser.add_argument
    add("old", metavar="OLD", help="Alignment RDF, SSSOM or another table of mappings")
    add("new", metavar="NEW", help="in any of the same formats")
    add("-o", "--output", metavar="OUT.tsv", help="(default: stdout)")
    add("--tolerance", type=float, default=0.0, metavar="X", help="ignore changes of confidence up to X")
    add("-q", "--quiet", action="store_true", help="print no counts")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Write the table, and log the counts.

    :param arguments: The parsed command line.
    """
    from matcher.alignment.comparison import diff
    from matcher.core.files import check_writable, local_path, replacing
    from matcher.core.tables import format_row

    found = diff(arguments.old, arguments.new, tolerance=arguments.tolerance)
    table = "".join(format_row(" ".join(cell.split()) for cell in row) for row in _rows(found)).encode()
    if arguments.output:
        check_writable(local_path(arguments.output))
        with replacing(local_path(arguments.output)) as file:
            file.write(table)
    else:
        sys.stdout.buffer.write(table)
        sys.stdout.buffer.flush()
    counts = *map(len, (found.added, found.removed, found.changed)), found.unchanged
    log.info("%d added, %d removed, %d changed, %d unchanged", *counts)


def _rows(found: Diff) -> Iterator[tuple[str, ...]]:
    yield "change", *_FIELDS, "differences"
    for change, cells in (("added", found.added), ("removed", found.removed)):
        for cell in cells:
            yield change, *(str(getattr(cell, field)) for field in _FIELDS), ""
    for _, cell, differences in found.changed:
        details = "; ".join(f"{name}: {old!r} → {new!r}" for name, (old, new) in differences.items())
        yield "changed", *(str(getattr(cell, field)) for field in _FIELDS), details
