"""Pairs of knowledge graphs about one invented world, so that the right alignment is known exactly.

The two differ as independent wikis and catalogues do: in their properties, in how they write dates and
names, in what they nest, and in what they leave out. A decoy is named like a record of the other side.
"""

import calendar
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
SYLLABLES = [a + b + c for a in "bdfghklmnprstvz" for b in "aeiou" for c in ("", "", "n", "r", "l", "s")]
KINDS = {"person": ("Person", "Character"), "place": ("Place", "Location"), "work": ("Work", "Publication")}
PROPERTIES = {  # What the source and the target call each.
    "date": ("date", "since"),
    "code": ("identifier", "catalogueNumber"),
    "size": ("size", "extent"),
    "genre": ("category", "category"),
    "street": ("street", "addressLine"),
    "text": ("abstract", "summary"),
    "home": ("locatedIn", "homeworld"),
    "maker": ("creator", "madeBy"),
    "link": ("linksTo", "mentions"),
}


@dataclass(frozen=True)
class Recipe:
    """What sort of pair to make."""

    sources: int
    targets: int
    overlap: float = 0.5
    """The share of the smaller side that has a partner."""
    decoys: float = 0.3
    """The share of the records without a partner that are named like a record of the other side."""
    relatives: float = 0
    """The share of the decoys that have a first name of their own, and some values of the other record."""
    noise: float = 0.1
    """The chance that a value is misspelled, and a third of the chance that it is missing."""
    labelled: bool = True
    """Whether names are labels. If not, they lie two blank nodes away in the target."""
    retold: float = 0.5
    """The share of a text's words that each side keeps."""
    links: int = 8
    said: tuple[str, ...] = tuple(PROPERTIES)
    seed: int = 0


@dataclass
class Thing:
    kind: str
    name: str
    values: dict[str, str]
    links: list[tuple[str, int]] = field(default_factory=list)


class World:
    """The things, numbered: first those on both sides, then the source's own, then the target's own."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.random = recipe, random.Random(recipe.seed)
        self.shared = round(recipe.overlap * min(recipe.sources, recipe.targets))
        size = recipe.sources + recipe.targets - self.shared
        self.sides = range(recipe.sources), [*range(self.shared), *range(recipe.sources, size)]
        self.words = [self._word() for _ in range(300 + size // 3)]
        self.zipf = list(accumulate(1 / (rank + 10) for rank in range(len(self.words))))
        self.things = [self._thing() for _ in range(size)]
        for number in range(self.shared, size):
            if self.random.random() < recipe.decoys:
                others = self.sides[number < recipe.sources]
                # The namesake of a record without a partner is the harder sort: no rival outdoes it.
                first = self.shared * (self.random.random() < 0.5 and self.shared < len(others))
                self._imitate(number, others[self.random.randrange(first, len(others))])
        for number, thing in enumerate(self.things):
            relations = ["home", "maker", *["link"] * self.random.randint(0, 2 * recipe.links)]
            thing.links = [(each, self._neighbour(number)) for each in relations if each in recipe.said]

    def _word(self) -> str:
        return "".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 3)))

    def _phrase(self, length: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.zipf, k=length))

    def _thing(self) -> Thing:
        pick = self.random.randint
        kind = self.random.choice(list(KINDS))
        name = self._phrase(pick(2, 3)).title() + (f" {pick(1, 9)}" if kind == "work" and pick(0, 1) else "")
        values = {
            "date": f"{pick(1900, 2020)}-{pick(1, 12):02}-{pick(1, 28):02}",
            "code": f"{pick(100, 999)}-{pick(1000, 9999)}",
            "size": str(pick(10, 400)),
            "genre": self.random.choice(self.words[:8]),
            "street": f"{pick(1, 200)} {self._phrase(1).title()} Street",
            "text": self._phrase(pick(10, 30)),
        }
        return Thing(kind, name, {key: value for key, value in values.items() if key in self.recipe.said})

    def _imitate(self, number: int, model: int) -> None:
        """Make a namesake, a relative, or the next in a series."""
        thing, other = self.things[number], self.things[model]
        thing.name = other.name
        if other.name[-1].isdigit():
            thing.name = other.name[:-1] + str(int(other.name[-1]) % 9 + 1)
        if self.recipe.relatives and self.random.random() < self.recipe.relatives:
            thing.name = f"{self._word().title()} {other.name.partition(' ')[2]}"
            thing.values |= {key: value for key, value in other.values.items() if self.random.random() < 0.5}
        if self.random.random() < 0.7:
            thing.kind = other.kind
            thing.values |= {key: other.values[key] for key in ("genre",) if key in other.values}

    def _neighbour(self, number: int) -> int:
        """A few things are linked to far more than the rest."""
        own = self.random.random() < 0.5 if number < self.shared else number >= self.recipe.sources
        side = self.sides[own] if self.random.random() < 0.5 or not self.shared else range(self.shared)
        return side[int(len(side) * self.random.random() ** 2)]

    def iri(self, side: int, number: int) -> str:
        """The IRI gives nothing away."""
        scrambled = (number + 1) * (2654435761, 2246822519)[side] % (1 << 32)
        return f"http://example.org/{('source', 'target')[side]}/e{scrambled:010}"

    def reference(self) -> set[tuple[str, str]]:
        return {(self.iri(0, number), self.iri(1, number)) for number in range(self.shared)}

    def lines(self, side: int) -> Iterator[str]:
        """One side, as N-Triples."""
        base, present = f"http://example.org/{('source', 'target')[side]}/", set(self.sides[side])
        for kind in KINDS.values():
            yield f"<{base}{kind[side]}> {TYPE} <http://www.w3.org/2002/07/owl#Class> .\n"
        for key in self.recipe.said:
            yield f"<{base}{PROPERTIES[key][side]}> {TYPE} <{TYPE[1:-5]}Property> .\n"
        for number in self.sides[side]:
            thing, subject = self.things[number], f"<{self.iri(side, number)}>"
            yield f"{subject} {TYPE} <{base}{KINDS[thing.kind][side]}> .\n"
            name = self._misspelled(thing.name)
            if self.recipe.labelled or not side:
                yield f'{subject} {LABEL if self.recipe.labelled else f"<{base}heading>"} "{name}" .\n'
            else:
                yield f"{subject} <{base}identifiedBy> _:a{number} .\n"
                yield f"_:a{number} <{base}form> _:f{number} .\n"
                yield f'_:f{number} <{base}content> "{name}" .\n'
            for key, value in thing.values.items():
                if self.random.random() >= 3 * self.recipe.noise:
                    holder = f"_:n{number}" if key == "street" and side else subject
                    if holder != subject:
                        yield f"{subject} <{base}address> {holder} .\n"
                    yield f'{holder} <{base}{PROPERTIES[key][side]}> "{self._written(key, value, side)}" .\n'
            for key, other in thing.links:
                if other in present and self.random.random() >= 3 * self.recipe.noise:
                    yield f"{subject} <{base}{PROPERTIES[key][side]}> <{self.iri(side, other)}> .\n"

    def _written(self, key: str, value: str, side: int) -> str:
        if key == "text":
            kept = self.recipe.retold
            return " ".join(
                each if self.random.random() < kept else self._phrase(1) for each in value.split()
            )
        if self.random.random() < self.recipe.noise / 5:  # One side is simply wrong.
            value = self._thing().values[key]
        if key == "date" and side:
            year, month, day = map(int, value.split("-"))
            return f"{day} {calendar.month_name[month]} {year}"
        if key == "street":
            return self._misspelled(value.replace("Street", "St.") if side else value)
        return value.replace("-", " ") if key == "code" and side else value

    def _misspelled(self, text: str) -> str:
        if self.random.random() >= self.recipe.noise:
            return text
        words, place = text.split(), self.random.randrange(2, len(text) - 2)
        return self.random.choice([text[:place] + text[place + 1 :], " ".join(words[1:] + words[:1])])

    def write(self, folder: Path) -> tuple[Path, Path]:
        paths = folder / "source.nt", folder / "target.nt"
        for side, path in enumerate(paths):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(self.lines(side))
        return paths
