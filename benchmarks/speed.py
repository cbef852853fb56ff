"""twinmap beside LogMap: the wall time, CPU time, peak memory and F1 of each whole process."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from measuring import TWINMAP, Cost, measure
from rows import inputs
from scaling import measure_shape

import matcher

_QUICK_COMPILER, _OPTIMISING_COMPILER = 1, 4
_AT_ONCE = 4


class Case(NamedTuple):
    folder: str
    small: bool = False
    """A small one is run three times, for the median, and LogMap is fastest on it with the quick compiler."""
    partial: bool = False
    options: tuple[str, ...] = ("--entities", "classes")


CASES = {
    "anatomy": Case("anatomy/mouse-human", small=True),
    "helis-foodon": Case("food/helis-foodon", partial=True),
    "ncit-doid": Case("bio-ml-rebuilt/ncit-doid"),
    "mondo-ordo": Case("disease-mondo/mondo-ordo"),
    "mondo-mesh": Case("large-derived/mondo-mesh"),
    "mesh-chebi": Case("large-derived/mesh-chebi", partial=True),
    "music": Case("music/genres-iaml-rameau", small=True, partial=True, options=()),
    "archaeology": Case("archaeology/de-en", small=True, options=()),
    "multifarm": Case("multifarm/cmt-confOf-en-de", small=True, options=()),
}
ROWS = (*CASES, "at-once", "400000")
ON_REQUEST = ("mondo-ordo", "mesh-chebi")
SYSTEMS = ("twinmap", "logmap", "twinmap+logmap")


def command(system: str, case: Case, data: Path, output: Path) -> list[object]:
    pair = inputs(data / case.folder)
    if system == "logmap":
        level = _QUICK_COMPILER if case.small else _OPTIMISING_COMPILER
        script = Path(__file__).with_name("logmap_alone.py")
        return ["env", f"_JAVA_OPTIONS=-XX:TieredStopAtLevel={level}", sys.executable, script, *pair, output]
    base = "builtin" if system == "twinmap" else "logmap"
    return [TWINMAP, "match", *pair, "-o", output, "--base", base, *case.options, "--quiet"]


def compare(name: str, systems: list[str], data: Path, scratch: Path) -> None:
    case, output = CASES[name], scratch / "alignment.rdf"
    costs: dict[str, Cost] = {}
    for system in systems:
        runs = sorted(measure(command(system, case, data, output)) for _ in range(3 if case.small else 1))
        costs[system] = runs[len(runs) // 2]
        scores = matcher.evaluate(output, data / case.folder / "reference.rdf", partial=case.partial)
        print(f"{name:14} {system:15} {costs[system]}  F1 {scores.f1:.3f}", flush=True)
    if {"twinmap", "logmap"} <= costs.keys():
        ratio = costs["logmap"].wall / costs["twinmap"].wall
        print(
            f"{name:14}", f"{ratio:.1f} times faster" if ratio > 1 else f"{1 / ratio:.1f} times LogMap's time"
        )


def share_the_machine(data: Path, scratch: Path) -> None:
    commands = [command("twinmap", CASES["ncit-doid"], data, scratch / f"{n}.rdf") for n in range(_AT_ONCE)]
    in_a_row, together = sum(measure(each).wall for each in commands), measure(*commands)
    print(f"{'at-once':14} {f'{_AT_ONCE} ncit-doid':15} {together}")
    print(f"{'at-once':14} {together.wall / in_a_row:.2f} times the {in_a_row:.1f} s in a row", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of tracks, each with a folder for each task")
    usual = [row for row in ROWS if row not in ON_REQUEST]
    parser.add_argument("--rows", nargs="+", default=usual, choices=ROWS, help=f"default: {' '.join(usual)}")
    parser.add_argument("--systems", nargs="+", default=SYSTEMS[:2], choices=SYSTEMS)
    arguments = parser.parse_args()
    matcher.fetch(matcher.Settings(bases=["logmap"]))  # So that no download is timed.
    with TemporaryDirectory() as scratch:
        for row in arguments.rows:
            if row in CASES:
                compare(row, arguments.systems, arguments.data, Path(scratch))
            elif row == "at-once":
                share_the_machine(arguments.data, Path(scratch))
            else:
                measure_shape(row)


if __name__ == "__main__":
    main()
