"""`twinmap evaluate`: score an alignment against a reference."""

from __future__ import annotations

import argparse
import dataclasses
import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matcher.alignment.evaluation import Scores


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the command.

    :param commands: The subcommands of `twinmap`.
    """
    parser = commands.add_parser(
        "evaluate",
        help="score an alignment against a reference",
        description="Print an alignment's precision, recall and F1, as the OAEI counts them.",
    )
    parser.add_argument(
        "alignment", metavar="ALIGNMENT", help="Alignment RDF, SSSOM or another table of mappings"
    )
    parser.add_argument(
        "reference", metavar="REFERENCE", help="the true mappings, in any of the same formats"
    )
    parser.add_argument(
        "--partial",
        action="store_true",
        help="the reference is incomplete: do not judge mappings between entities that it leaves out",
    )
    parser.add_argument("--json", action="store_true", help="print the scores and counts as one JSON object")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Print the scores: those of the equivalences, and of each other relation that the reference has.

    :param arguments: The parsed command line.
    """
    from matcher.alignment.evaluation import evaluate_relations

    scores = evaluate_relations(arguments.alignment, arguments.reference, partial=arguments.partial)
    several = set(scores) != {"="}
    if arguments.json:
        figures = {relation: dataclasses.asdict(each) for relation, each in scores.items()}
        print(json.dumps(figures.get("=", {}) | ({"relations": figures} if several else {})))
        return
    for relation, each in scores.items():
        if relation != "=":
            print(f"Relation {relation}")
        _print_scores(each)


def _print_scores(scores: Scores) -> None:
    print(f"precision {scores.precision:.3f}  recall {scores.recall:.3f}  F1 {scores.f1:.3f}")
    print(
        f"{scores.found} found: {scores.right} right, {scores.wrong} wrong,"
        f" {scores.found - scores.right - scores.wrong} not judged; {scores.expected} expected"
    )
