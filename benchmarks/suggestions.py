"""`suggest` against TF-IDF on hidden synonyms; and, with --fit, the weights of `suggest`.

One exact synonym of each of 1,000 classes is taken out of an ontology and looked up in the rest.
"""

import argparse
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from choices import Choices, calibration, fit, joined, save
from sklearn.feature_extraction.text import TfidfVectorizer

import matcher
from matcher.embedding.encoder import ENGLISH, default_encoder
from matcher.lexicon.names import Name
from matcher.lexicon.words import readable
from matcher.ontology.model import Kind, NameKind, Names, Ontology
from matcher.suggestion.ranking import WEIGHTS_FILE, Suggester

TERMS = 1000
Term = tuple[str, int]
"""A text, and the class that it means or -1."""


def live_classes(ontology: Ontology) -> np.ndarray:
    return ontology.having(Kind.CLASS) & ~ontology.deprecated


def hide_synonyms(ontology: Ontology, count: int, chance: random.Random) -> tuple[Ontology, list[Term]]:
    """Take out one exact synonym of each of some classes, unlike its other names in more than case."""
    names, choices = ontology.names, {}
    for entity in np.flatnonzero(live_classes(ontology)).tolist():
        texts = [names.text[row].lower() for row in names.of(entity)]
        own = (row for row in names.of(entity) if texts.count(names.text[row].lower()) == 1)
        if exact := [row for row in own if names.kind[row] == NameKind.EXACT]:
            choices[entity] = exact
    rows = [
        chance.choice(choices[entity]) for entity in chance.sample(sorted(choices), min(count, len(choices)))
    ]
    kept = ~np.isin(np.arange(len(names.text)), rows)
    rest = Names(
        names.entity[kept], names.kind[kept], *(list(compress(c, kept)) for c in (names.language, names.text))
    )
    return replace(ontology, names=rest), [(names.text[row], int(names.entity[row])) for row in rows]


def sheet(ontology: Ontology, chance: random.Random) -> tuple[Ontology, list[Term]]:
    """Terms as a sheet mixes them: new wordings, known names, slips, and things that the ontology lacks."""
    ontology, terms = hide_synonyms(ontology, TERMS * 2 // 5, chance)
    names, share = ontology.names, len(terms) // 2
    others = sorted(
        set(np.flatnonzero(live_classes(ontology)).tolist())
        & set(names.entity.tolist()) - {e for _, e in terms}
    )
    chosen = chance.sample(others, min(4 * share, len(others) // 4))
    absent, known = chosen[::2], chosen[1::2]
    terms += [(names.text[_exact_name(names, entity, chance)], -1) for entity in absent]
    terms += [(_typed(names.text[_exact_name(names, entity, chance)], chance), entity) for entity in known]
    return replace(
        ontology, deprecated=ontology.deprecated | np.isin(np.arange(len(ontology)), absent)
    ), terms


def training_sheets(
    ontologies: list[Ontology], chance: random.Random
) -> Iterator[tuple[Ontology, list[Term]]]:
    """Each ontology whole, with terms of other subjects among its own; and thinned out, as a small one is."""
    for whole in ontologies:
        ontology, terms = sheet(whole, chance)
        own = {text.lower() for text in whole.names.text}
        others = [text for other in ontologies if other is not whole for text in other.names.text]
        words = [word for text in chance.sample(others, TERMS // 10) for word in text.split()[:1]]
        foreign = [
            (text, -1) for text in chance.sample(others, TERMS // 5) + words if text.lower() not in own
        ]
        yield ontology, terms + foreign
        kept = [entity for _, entity in terms[::4] if entity >= 0]
        small = replace(ontology, deprecated=~np.isin(np.arange(len(whole)), kept))
        yield small, [(text, entity if entity in kept else -1) for text, entity in terms[::2] + foreign[::4]]


def _exact_name(names: Names, entity: int, chance: random.Random) -> int:
    rows = names.of(entity)
    return chance.choice([row for row in rows if names.kind[row] <= NameKind.EXACT] or rows)


def _typed(text: str, chance: random.Random) -> str:
    place = chance.randrange(len(text))
    slip = text[:place] + text[place + 1 :] if len(text) > 8 and text[place].islower() else text
    return chance.choice([text, text, text.lower(), text + "s", text.replace("-", " "), slip])


def choices_of(ontology: Ontology, terms: list[Term]) -> Choices:
    names = [Name(number, NameKind.LABEL, "", readable(text)) for number, (text, _) in enumerate(terms)]
    suggester = Suggester(ontology, live_classes(ontology), default_encoder(ENGLISH))
    pairs, features = joined(suggester.evidence(names, np.full(len(terms), int(Kind.CLASS))))
    return Choices(
        pairs.source, features, np.array([entity for _, entity in terms])[pairs.source] == pairs.target
    )


def tf_idf_errors(ontology: Ontology, terms: list[Term]) -> np.ndarray:
    """How often the right class is not first, and not among five: the better of words and letter trigrams."""
    live = live_classes(ontology)[ontology.names.entity]
    texts, owners = list(compress(ontology.names.text, live)), ontology.names.entity[live]
    errors = []
    for options in ({"analyzer": "char_wb", "ngram_range": (3, 3)}, {"token_pattern": r"\w+"}):
        vectoriser = TfidfVectorizer(dtype=np.float32, **options)
        stored = vectoriser.fit_transform(texts).T.tocsr()
        ranks = []
        for query, (_, entity) in zip(vectoriser.transform([text for text, _ in terms]), terms, strict=True):
            found = query @ stored
            order = np.lexsort((found.indices, -found.data))[:500]
            best = list(dict.fromkeys(owners[found.indices[order]].tolist()))
            ranks.append(best.index(entity) if entity in best else np.inf)
        errors.append([np.mean(np.array(ranks) >= count) for count in (1, 5)])
    return np.min(errors, axis=0)


def check(path: Path, seed: int) -> None:
    whole = matcher.load(path)
    ontology, terms = hide_synonyms(whole, TERMS, random.Random(seed))
    started = time.perf_counter()
    ranked = suggested(ontology, terms)
    seconds = time.perf_counter() - started
    ours = [np.mean([not any(right for _, right in each[:count]) for each in ranked]) for count in (1, 5)]
    print(f"{path}: {len(terms)} terms, {live_classes(whole).sum()} classes, {seconds:.1f} s")
    for name, error, theirs in zip(
        ("first", "among five"), ours, tf_idf_errors(ontology, terms), strict=True
    ):
        print(
            f"  {name:10} {1 - error:.3f}  TF-IDF {1 - theirs:.3f}  errors removed {1 - error / theirs:.0%}"
        )
    mixed = np.array([each for ranks in suggested(*sheet(whole, random.Random(seed))) for each in ranks])
    print("  confidence:right on a mixed sheet ", calibration(*mixed.T), flush=True)


def suggested(ontology: Ontology, terms: list[Term]) -> list[list[tuple[float, bool]]]:
    """For each term, the confidence of each suggestion and whether it is right."""
    found = matcher.suggest([text for text, _ in terms], ontology)
    return [
        [(cell.confidence, ontology.index[cell.target] == entity) for cell in found.of(text)]
        for text, entity in terms
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontologies", nargs="+", type=Path, metavar="ONTOLOGY")
    parser.add_argument("--fit", action="store_true", help="fit the weights on these; check on others")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.fit:
        sheets = training_sheets(list(map(matcher.load, arguments.ontologies)), random.Random(arguments.seed))
        save(fit([choices_of(*each) for each in sheets]), WEIGHTS_FILE)
        return
    for path in arguments.ontologies:
        check(path, arguments.seed)


if __name__ == "__main__":
    main()
