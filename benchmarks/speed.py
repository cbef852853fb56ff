"""twinmap and LogMap side by side: wall time, CPU time, peak memory and F1 of each whole process."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TWINMAP, measure
from rows import inputs, read_rows

import matcher

ROWS = ("anatomy", "helis-foodon", "ncit-doid", "mondo-ordo", "mondo-mesh", "mesh-chebi")
SYSTEMS = ("twinmap", "logmap", "twinmap+logmap")


def command(system: str, compiler: int, source: Path, target: Path, output: Path) -> list[object]:
    """LogMap alone is fastest with compiler level 1 on a small task, and with level 4 on a large one."""
    if system == "logmap":
        return [
            "env",
            f"_JAVA_OPTIONS=-XX:TieredStopAtLevel={compiler}",
            sys.executable,
            Path(__file__).with_name("logmap_alone.py"),
            source,
            target,
            output,
        ]
    base = "builtin" if system == "twinmap" else "logmap"
    return [
        TWINMAP,
        "match",
        source,
        target,
        "-o",
        output,
        "--base",
        base,
        "--entities",
        "classes",
        "--quiet",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=ROWS, metavar="ROW")
    parser.add_argument("--systems", nargs="+", default=SYSTEMS, choices=SYSTEMS)
    arguments = parser.parse_args()
    rows = {row.name: row for row in read_rows()}
    for row in map(rows.__getitem__, arguments.names):
        (folder,) = row.folders
        for system in arguments.systems:
            with TemporaryDirectory() as scratch:
                output = Path(scratch, "alignment.rdf")
                cost = measure(command(system, 1 if row.name == "anatomy" else 4, *inputs(folder), output))
                scores = matcher.evaluate(output, folder / row.reference, partial=row.partial)
            print(f"{row.name:14} {system:15} {cost}  F1 {scores.f1:.3f}", flush=True)


if __name__ == "__main__":
    main()
