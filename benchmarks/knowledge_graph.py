"""The default method on generated knowledge graphs of the size of the OAEI's, and of a tenth of that."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from generated_graphs import Recipe, World
from measuring import TWINMAP, measure

import matcher


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[20_000, 200_000], help="of the larger side")
    for size in parser.parse_args().sizes:
        with TemporaryDirectory() as scratch:
            world, output = World(Recipe(size, size // 10, links=10)), Path(scratch, "out.tsv")
            paths, reference = world.write(Path(scratch)), world.reference()
            del world
            triples = sum(path.read_bytes().count(b"\n") for path in paths)
            cost = measure([TWINMAP, "match", *paths, "-o", output, "--quiet"])
            cells = [cell for cell in matcher.Alignment.read(output) if cell.source[-1].isdigit()]
        right = sum((cell.source, cell.target) in reference for cell in cells)
        print(
            f"{size:,} x {size // 10:,} individuals, {triples:,} triples {cost}"
            f"  {right:,} right of {len(cells):,} found, {len(reference):,} expected",
            flush=True,
        )


if __name__ == "__main__":
    main()
