"""What the summary says of how the two ontologies were read."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from matcher.lexicon.contenders import Contenders
from matcher.lexicon.index import Lexicon
from matcher.lexicon.search import is_crowded
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.vocabulary import BUILT_IN
from matcher.task.task import Task

_MOST_PROPERTIES = 8
_LONGEST_SHOWN = 60  # characters


def reading_notes(task: Task, names: tuple[str, str]) -> Iterator[str]:
    """Say where names came from and count what was left out. A plain file that is used whole gets no line.

    :param task: The two ontologies.
    :param names: What to call their files.
    """
    sides, kinds = (task.source, task.target), np.split(task.kinds, [len(task.source)])
    records = (task.records.source.records, task.records.target.records) if task.records else (None, None)
    for name, ontology, side, compared, own in zip(
        names, sides, task.contenders, kinds, records, strict=True
    ):
        yield from _notes(
            name, ontology, side if own is None else replace(side, nameless=side.nameless & ~own)
        )
        if own is not None:
            yield f"Individuals of {name} compared by their values and neighbours: {own.sum():,}"
        if as_classes := np.count_nonzero((compared ^ ontology.kinds) & int(Kind.CLASS)):
            yield f"Individuals of {name} compared with classes: {as_classes:,}"
    if task.settings.preset.weighs_evidence:
        yield from _crowded_names(task.lexicon, names)


def _crowded_names(lexicon: Lexicon, names: tuple[str, str]) -> Iterator[str]:
    crowded = lexicon.forms[is_crowded(lexicon)]
    in_target = lexicon.node[crowded] >= lexicon.offset
    for name, forms in zip(names, (crowded[~in_target], crowded[in_target]), strict=True):
        if len(forms):
            example = " ".join(lexicon.text[forms[0]][:_LONGEST_SHOWN].split())
            why = f"that too many entities share, such as {example!r}"
            yield f"Names in {name} left out: {len(forms):,} {why}"


def _notes(name: str, ontology: Ontology, side: Contenders) -> Iterator[str]:
    if not all(iri.startswith(BUILT_IN) for iri in ontology.name_properties):
        used = [" ".join(shown[:_LONGEST_SHOWN].split()) for shown in ontology.name_properties.values()]
        more = f" and {len(used) - _MOST_PROPERTIES} more" if used[_MOST_PROPERTIES:] else ""
        yield f"Names in {name}: {', '.join(used[:_MOST_PROPERTIES])}{more}"
    counts = {
        "retired": int(side.retired.sum()),
        "with no name but a code": int(side.nameless.sum()),
        "borrowed from elsewhere": int(side.stubs.sum()),
        **ontology.unmatchable,
    }
    if left_out := [f"{count:,} {why}" for why, count in counts.items() if count]:
        yield f"Entities of {name} left out: {', '.join(left_out)}"
