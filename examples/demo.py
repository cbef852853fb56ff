"""Match the example pair three ways, and score each result against the model-labelled reference."""

import sys
from pathlib import Path

import matcher

HERE = Path(__file__).parent
RUNS = {
    "twinmap, built-in base": matcher.Settings(),
    "LogMap alone": matcher.Settings(bases=["logmap"], method="base"),
    "twinmap, LogMap as base": matcher.Settings(bases=["logmap"]),
}


def main() -> None:
    museum, shop = matcher.load(HERE / "museum.ttl"), matcher.load(HERE / "shop.owl")
    print(f"{'':24} mappings  precision  recall     F1")
    for name, settings in RUNS.items():
        alignment = matcher.match(museum, shop, settings)
        scores = matcher.evaluate(alignment, HERE / "reference.sssom.tsv")
        print(f"{name:24} {len(alignment):8} {scores.precision:10.3f} {scores.recall:7.3f} {scores.f1:6.3f}")


if __name__ == "__main__":
    try:
        main()
    except matcher.TwinmapError as error:
        sys.exit(f"twinmap: {error}")
