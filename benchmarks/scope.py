"""A branch of the source against the whole: the cost of each run, and its F1 on the branch's entities."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TWINMAP, measure
from rows import inputs

import matcher
from matcher.task.scope import chosen_entities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", type=Path, help="a folder with source.*, target.* and reference.rdf")
    parser.add_argument("branches", nargs="+", metavar="CLASS")
    arguments = parser.parse_args()
    files, reference = inputs(arguments.task), matcher.Alignment.read(arguments.task / "reference.rdf")
    source = matcher.load(files[0])

    def run(*options: str) -> tuple[object, matcher.Alignment]:
        with TemporaryDirectory() as scratch:
            output = Path(scratch, "alignment.rdf")
            return measure([TWINMAP, "match", *files, "-o", output, "-q", *options]), matcher.Alignment.read(
                output
            )

    whole = run()
    for branch in arguments.branches:
        chosen = chosen_entities(source, (), [branch], "source")
        iris = {iri for iri, inside in zip(source.iris, chosen, strict=True) if inside}
        expected = matcher.Alignment(tuple(cell for cell in reference if cell.source in iris))
        print(f"{branch}: {chosen.mean():.0%} of the source")
        for name, (cost, found) in (("whole", whole), ("branch", run("--source-branch", branch))):
            scores = matcher.evaluate(
                matcher.Alignment(tuple(c for c in found if c.source in iris)), expected
            )
            print(
                f"  {name:7} {cost}  P {scores.precision:.3f} R {scores.recall:.3f} F1 {scores.f1:.3f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
