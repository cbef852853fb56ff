"""`twinmap evaluate`: score an alignment against a reference."""

from __future__ import annotations

import argparse
import dataclasses
import json


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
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
    from matcher.alignment.evaluation import evaluate

    scores = evaluate(arguments.alignment, arguments.reference, partial=arguments.partial)
    if arguments.json:
        print(json.dumps(dataclasses.asdict(scores)))
        return
    print(f"precision {scores.precision:.3f}  recall {scores.recall:.3f}  F1 {scores.f1:.3f}")
    print(
        f"{scores.found} found: {scores.right} right, {scores.wrong} wrong,"
        f" {scores.found - scores.right - scores.wrong} not judged; {scores.expected} expected"
    )
