"""What the summary says of how the two ontologies were read."""

from collections.abc import Iterator

from matcher.lexicon.contenders import Contenders
from matcher.ontology.model import Ontology
from matcher.ontology.vocabulary import BUILT_IN

_MOST_PROPERTIES = 8


def reading_notes(name: str, ontology: Ontology, side: Contenders, as_classes: int) -> Iterator[str]:
    """Say where names came from and count what was left out. A plain file that is used whole gets no line.

    :param name: What to call the file.
    :param ontology: One side.
    :param side: Its names in this task.
    :param as_classes: How many of its individuals were compared with classes.
    """
    if not all(iri.startswith(BUILT_IN) for iri in ontology.name_properties):
        used = [" ".join(shown[:60].split()) for shown in ontology.name_properties.values()]
        more = f" and {len(used) - _MOST_PROPERTIES} more" if used[_MOST_PROPERTIES:] else ""
        yield f"Names in {name}: {', '.join(used[:_MOST_PROPERTIES])}{more}"
    counts = {
        "retired": int(side.retired.sum()),
        "with no name but a code": int(side.nameless.sum()),
        "standing in for another ontology's": int(side.stubs.sum()),
        **ontology.unmatchable,
    }
    if left_out := [f"{count:,} {why}" for why, count in counts.items() if count]:
        yield f"Entities of {name} left out: {', '.join(left_out)}"
    if as_classes:
        yield f"Individuals of {name} compared with classes: {as_classes:,}"
