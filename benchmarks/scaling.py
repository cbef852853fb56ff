"""The default method on generated pairs: two sizes, and the shapes that make naive code quadratic."""

import argparse
import random
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TWINMAP, measure

import matcher

Term = tuple[list[str], list[int]]
"""A class's label and synonyms, and the numbers of its parents."""


def names(count: int, seed: int = 0) -> list[str]:
    """Three to five invented words each, with Zipf's frequencies."""
    rng = random.Random(seed)
    syllables = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]
    words = ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(count // 5 + 100)]
    weights = list(accumulate(1 / (rank + 10) for rank in range(len(words))))
    return [" ".join(rng.choices(words, cum_weights=weights, k=rng.randint(3, 5))) for _ in range(count)]


def tree(size: int) -> Iterator[Term]:
    for number, (label, word) in enumerate(zip(names(size), names(size, seed=1), strict=True)):
        yield (
            [label, f"{label.partition(' ')[2]} {word.partition(' ')[0]}"],
            [(number - 1) // 6] if number else [],
        )


def lattice(size: int) -> Iterator[Term]:
    """Each class lies under four of those before it, so the sets of ancestors are large."""
    rng = random.Random(0)
    for number, name in enumerate(names(size)):
        yield [name], rng.sample(range(number), min(4, number))


SHAPES: dict[str, Callable[[], Iterator[Term]]] = {
    "40000": lambda: tree(40_000),
    "400000": lambda: tree(400_000),
    "four-parents": lambda: lattice(100_000),
    "siblings": lambda: (([name], [0] if number else []) for number, name in enumerate(names(100_000))),
    "chain": lambda: (([name], [number - 1] if number else []) for number, name in enumerate(names(10_000))),
    "synonyms": lambda: ((names(1_000, seed), []) for seed in range(100)),
    "one-name": lambda: ((["spare part"], []) for _ in range(10_000)),
}


def write(terms: list[Term], path: Path, *, reworded: bool) -> None:
    """In the reworded side, every third class has a typing slip in each name."""
    prefix = path.stem.upper()
    with path.open("w", encoding="utf-8") as file:
        file.write(f"format-version: 1.4\nontology: {path.stem}\n")
        for number, (texts, parents) in enumerate(terms):
            label, *synonyms = (text[:-1] if reworded and number % 3 == 2 else text for text in texts)
            file.write(f"\n[Term]\nid: {prefix}:{number}\nname: {label}\n")
            file.writelines(f'synonym: "{synonym}" EXACT []\n' for synonym in synonyms)
            file.writelines(f"is_a: {prefix}:{parent}\n" for parent in parents)


def measure_shape(shape: str) -> None:
    with TemporaryDirectory() as scratch:
        source, target, output = (Path(scratch, name) for name in ("s.obo", "t.obo", "out.tsv"))
        terms = list(SHAPES[shape]())
        write(terms, source, reworded=False)
        write(terms, target, reworded=True)
        cost = measure([TWINMAP, "match", source, target, "-o", output, "--quiet"])
        found = matcher.Alignment.read(output)
    right = sum(cell.source.rpartition("_")[2] == cell.target.rpartition("_")[2] for cell in found)
    print(f"{shape:14} {cost}  {right:,} right of {len(found):,} found, {len(terms):,} expected", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES), help=", ".join(SHAPES))
    for shape in parser.parse_args().shapes:
        measure_shape(shape)


if __name__ == "__main__":
    main()
