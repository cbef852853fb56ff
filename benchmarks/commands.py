"""Everything else that users call, timed on a small and a large task."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TWINMAP, measure
from rows import inputs

TASKS = ("conference/cmt-ekaw", "bio-ml-rebuilt/ncit-doid")
FORMATS = ("rdf", "sssom.tsv", "tsv", "owl", "ttl", "skos.ttl")
CONVERT = "import sys, matcher; matcher.Alignment.read(sys.argv[1]).write(sys.argv[2])"


def commands(folder: Path, out: Path) -> dict[str, list[object]]:
    pair, reference = inputs(folder), folder / "reference.rdf"
    match = [TWINMAP, "match", *pair, "-q", "-o", out / "found.rdf"]
    listed = {
        "match": match,
        "match --report": [*match, "--report", out / "report.html"],
        "match --method paper": [*match, "--method", "paper"],
        "divide -n 20": [TWINMAP, "divide", *pair, "-q", "-n", 20, "-o", out / "track"],
        "evaluate": [TWINMAP, "evaluate", out / "found.rdf", reference],
        "subsumptions": [TWINMAP, "subsumptions", *pair, reference, "-q"],
        **{
            f"convert to {kind}": [sys.executable, "-c", CONVERT, reference, out / f"a.{kind}"]
            for kind in FORMATS
        },
    }
    if (folder / "cands.tsv").exists():
        listed["rank"] = [TWINMAP, "rank", *pair, folder / "cands.tsv", "-q", "-o", out / "ranked.tsv"]
    return listed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of tracks, each with a folder for each task")
    data = parser.parse_args().data
    print(f"{'twinmap --help':50}", measure([TWINMAP, "--help"]))
    print(f"{'import matcher':50}", measure([sys.executable, "-c", "import matcher"]))
    for task in TASKS:
        with TemporaryDirectory() as scratch:
            for name, command in commands(data / task, Path(scratch)).items():
                print(f"{task:26} {name:23}", measure(command), flush=True)


if __name__ == "__main__":
    main()
