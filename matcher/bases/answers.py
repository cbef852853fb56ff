"""From an outside base's answer to the task's entities, and to a full result."""

from collections.abc import Sequence

import numpy as np

from java_bridge.errors import BridgeError
from matcher.alignment.alignment import Alignment, read_alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.resolving import resolve
from matcher.core.arrays import occurrences
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.writer import written_iri
from matcher.task.stages import BaseResult
from matcher.task.task import Task


def result_of(name: str, mappings: Pairs, notes: tuple[str, ...] = ()) -> BaseResult:
    """Make a full result of a base's final answer.

    The anchors are the more confident half, ties included, of the mappings that have no rival.

    :param name: The base's.
    :param mappings: That answer.
    :param notes: For the summary.
    """
    anchors = mappings.where((occurrences(mappings.source) == 1) & (occurrences(mappings.target) == 1))
    if len(anchors):
        anchors = anchors.where(anchors.score >= np.median(anchors.score))
    return BaseResult(name, anchors, mappings, mappings, notes)


def result_of_document(name: str, document: bytes, task: Task) -> BaseResult:
    """Read the alignment that a program made of the task's copies.

    :param name: The base's.
    :param document: Its bytes, in any format.
    :param task: The two ontologies and the settings.
    """
    try:
        cells = read_alignment(document, name="its answer").correspondences
        # Matchers often state that owl:Thing is owl:Thing, and on a tiny task nothing else.
        cells = tuple(
            cell for cell in cells if cell.source != cell.target or cell.source in task.source.index
        )
        return result_of(name, resolve_copies(cells, task))
    except InputError as error:
        raise BridgeError(f"gave no usable alignment ({error})") from error


def resolve_copies(cells: Sequence[Correspondence], task: Task) -> Pairs:
    """The equivalences among correspondences between the copies, in which invalid IRIs are respelled.

    :param cells: What a base found.
    :param task: The two ontologies and the settings.
    """
    source, target = task.source, task.target
    named = (iri for cell in cells for iri in (cell.source, cell.target))
    if any(iri not in source.index and iri not in target.index for iri in named):
        own = {written: iri for iri in source.iris + target.iris if (written := written_iri(iri)) != iri}
        cells = [
            cell._replace(source=own.get(cell.source, cell.source), target=own.get(cell.target, cell.target))
            for cell in cells
        ]
    return resolve(Alignment(tuple(cells)), source, target, name="its answer").true
