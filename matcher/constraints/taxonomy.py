"""The subsumptions that the constraints, the subsumption filter and the paths all go by."""

from weakref import WeakKeyDictionary

import numpy as np

from matcher.ontology.model import Kind, Ontology
from matcher.ontology.taxonomy import Taxonomy
from matcher.task.task import Task

_known: WeakKeyDictionary[Ontology, dict[str, Taxonomy]] = WeakKeyDictionary()


def taxonomies(task: Task) -> tuple[Taxonomy, Taxonomy]:
    return _taxonomy(task.source, task), _taxonomy(task.target, task)


def _taxonomy(ontology: Ontology, task: Task) -> Taxonomy:
    paper, known = task.settings.paper, _known.setdefault(ontology, {})
    if paper.reasoner not in known:
        members = ontology.types[~ontology.having(Kind.CLASS)[ontology.types[:, 0]]]
        edges = [ontology.parents, ontology.broader, members]
        if paper.reasoner == "hermit":
            from matcher.ontology.reasoning import entailed_parents

            edges.append(entailed_parents(ontology, paper.reasoner_timeout, task.settings.java_memory))
        known[paper.reasoner] = Taxonomy(len(ontology), np.concatenate(edges))
    return known[paper.reasoner]
