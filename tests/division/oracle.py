"""The OWL API's own extractor, from LogMap's jars."""

import re
from collections import Counter

import numpy as np

from java_bridge.logmap import load_ontology
from matcher.ontology.model import Kind
from matcher.ontology.modules.extraction import Modules
from matcher.ontology.writer import write_ontology, written_iri

GETTERS = {
    Kind.CLASS: "getOWLClass",
    Kind.OBJECT_PROPERTY: "getOWLObjectProperty",
    Kind.DATA_PROPERTY: "getOWLDataProperty",
    Kind.INDIVIDUAL: "getOWLNamedIndividual",
}


class Oracle:
    def __init__(self, jvm, ontology, folder):
        self.jvm, self.ontology, self.path = jvm, ontology, folder / "module.rdf"
        self.modules = Modules(ontology)
        whole = self._load(ontology.triples)
        self.manager = whole.getOWLOntologyManager()
        modularity = jvm.java.uk.ac.manchester.cs.owlapi.modularity
        self.extractor = modularity.SyntacticLocalityModuleExtractor(
            self.manager, whole, modularity.ModuleType.BOT
        )

    def ours(self, seeds):
        return self._logical(self._load(self.modules.extract(np.array(seeds, dtype=np.int64)).triples()))

    def theirs(self, seeds):
        java, factory = self.jvm.java, self.manager.getOWLDataFactory()
        signature, create = java.java.util.HashSet(), java.org.semanticweb.owlapi.model.IRI.create
        for entity in seeds:
            for kind, getter in GETTERS.items():
                if self.ontology.kinds[entity] & kind:
                    signature.add(getattr(factory, getter)(create(written_iri(self.ontology.iris[entity]))))
        return self._logical(self.manager.createOntology(self.extractor.extract(signature)))

    def _load(self, triples):
        write_ontology(triples, self.path)
        return load_ontology(self.jvm, self.path)

    def _logical(self, ontology):
        """Each axiom as text, without the numbers that a parser gives to anonymous individuals."""
        text = re.sub(r"_:[^\s)]*genid[^\s)]*", "_", ontology.getLogicalAxioms().toString()[1:-1])
        return Counter(filter(None, re.split(r"(?<=\)), (?=[A-Z]\w+\()", text)))
