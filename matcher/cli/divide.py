"""`twinmap divide`: write a task's subtasks as a MELT local track."""

from __future__ import annotations

import argparse
from pathlib import Path

from matcher.cli.options import add_reading, number_or_auto
from matcher.settings.match import Settings

_SETTINGS = (
    *("subtasks", "max_subtask_size", "method", "encoder", "seed"),
    *("imports", "label_properties", "synonym_properties"),
)


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "divide",
        help="write a large task as small ones",
        description="Write self-contained subtasks that any matcher can run, as a MELT local track.",
    )
    add = parser.add_argument
    add("source", metavar="SOURCE")
    add("target", metavar="TARGET")
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="a new or empty folder")
    add("-n", "--subtasks", type=number_or_auto, metavar="N", help="how many (default: by the task's size)")
    add("--max-subtask-size", type=int, metavar="N", help="the most entities in one subtask")
    add("--reference", metavar="FILE", help="print its coverage, and give each subtask its share")
    add("--plot", metavar="FILE", type=Path, help="draw the measures, as .png, .svg or .pdf")
    add("--method", choices=("default", "paper"), help="paper: the lexical index and StarSpace")
    add("--encoder", metavar="MODEL", help="a sentence-transformers model, by name or folder")
    add("--seed", type=int, metavar="N", help="for clustering (default: 0)")
    add_reading(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Write the subtasks.

    :param arguments: The parsed command line.
    """
    from matcher.alignment.alignment import read_alignment
    from matcher.division.dividing import divide
    from matcher.division.melt_track import check_track_folder
    from matcher.division.plotting import check_plot

    settings = Settings(
        **{name: given for name in _SETTINGS if (given := getattr(arguments, name)) is not None}
    )
    check_track_folder(arguments.output)
    if arguments.plot:
        check_plot(arguments.plot)
    if arguments.reference:
        read_alignment(arguments.reference)  # A wrong file must stop the run before the long work.
    division = divide(arguments.source, arguments.target, settings)
    division.write(arguments.output, arguments.reference)
    sizes = [source + target for source, target in division.sizes]
    print(f"{len(division)} subtasks of {min(sizes):,} to {max(sizes):,} entities in {arguments.output}")
    if isinstance(settings.subtasks, int) and len(division) < settings.subtasks:
        print(f"the task is too small for {settings.subtasks}")
    print(f"size ratio {division.size_ratio:.3f}")
    if arguments.reference:
        print(f"coverage {division.coverage(arguments.reference):.3f}")
    if arguments.plot:
        division.plot(arguments.plot, arguments.reference)
