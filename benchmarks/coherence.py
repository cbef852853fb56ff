"""How many classes an alignment makes unsatisfiable, as judged by the reasoners in LogMap's jars.

Usage: python benchmarks/coherence.py DATA [TASK...]

DATA holds TRACK/TASK/source.* and target.*. A TASK is a track or one of its tasks; a track's counts are
summed. HermiT judges small tasks, and ELK, which knows only the EL part of OWL, the large ones.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from py4j.java_gateway import set_field

import matcher
from java_bridge.jvm import Jvm
from java_bridge.logmap import load_ontology, logmap_jvm
from matcher.alignment.alignment import Alignment
from matcher.ontology.model import Ontology
from matcher.ontology.writer import write_ontology

TASKS = ("anatomy", "largebio", "conference", "biodiv-rebuilt/envo-sweet")
MOST_FOR_HERMIT = 1000
RUNS = {
    "twinmap": matcher.Settings(),
    "Without repair": matcher.Settings(repair=False),
    "LogMap": matcher.Settings(method="base", bases=["logmap"], repair=False),
}


class Judge:
    """A reasoner over two ontologies and any alignment of them."""

    def __init__(self, jvm: Jvm, source: Ontology, target: Ontology) -> None:
        self._jvm = jvm
        self.name = "HermiT" if len(source) + len(target) <= MOST_FOR_HERMIT else "ELK"
        self._file = jvm.workspace.folder / "axioms.owl"
        self._axioms = jvm.java.java.util.HashSet()
        for ontology in (source, target):
            write_ontology(ontology.triples, self._file)
            self._axioms.addAll(self._read())
        self._before = self._unsatisfiable(jvm.java.java.util.HashSet())

    def count(self, alignment: Alignment) -> int:
        """The classes that are unsatisfiable with the alignment, and were not without it."""
        alignment.write(self._file)
        return self._unsatisfiable(self._read()) - self._before

    def _read(self) -> Any:
        # Without assertions, one individual of an empty class cannot make everything inconsistent.
        imports = self._jvm.java.org.semanticweb.owlapi.model.parameters.Imports.EXCLUDED
        ontology = load_ontology(self._jvm, self._file)
        axioms = self._jvm.java.java.util.HashSet(ontology.getTBoxAxioms(imports))
        axioms.addAll(ontology.getRBoxAxioms(imports))
        return axioms

    def _unsatisfiable(self, axioms: Any) -> int:
        semanticweb = self._jvm.java.org.semanticweb
        axioms.addAll(self._axioms)
        merged = semanticweb.owlapi.apibinding.OWLManager.createOWLOntologyManager().createOntology(axioms)
        if self.name == "ELK":
            reasoner = semanticweb.elk.owlapi.ElkReasonerFactory().createReasoner(merged)
        else:
            options = semanticweb.HermiT.Configuration()
            set_field(options, "ignoreUnsupportedDatatypes", True)
            reasoner = semanticweb.HermiT.ReasonerFactory().createReasoner(merged, options)
        try:
            if not reasoner.isConsistent():
                return int(merged.getClassesInSignature().size())
            return int(reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom().size())
        finally:
            reasoner.dispose()


def measure(jvm: Jvm, folder: Path) -> tuple[str, list[tuple[int, int]]]:
    """The judge's name, and for each run its unsatisfiable classes and its mappings."""
    source, target = (matcher.load(next(folder.glob(f"{side}.*"))) for side in ("source", "target"))
    alignments = [matcher.match(source, target, settings) for settings in RUNS.values()]
    with jvm.task():
        judge = Judge(jvm, source, target)
        return judge.name, [(judge.count(alignment), len(alignment)) for alignment in alignments]


def main(data: Path, tasks: Sequence[str]) -> None:
    print("Unsatisfiable classes (mappings)\n\n| Task | Judge |", " | ".join(RUNS), "|")
    print("|---" * (2 + len(RUNS)) + "|")
    with logmap_jvm() as jvm:
        for task in tasks:
            folders = sorted(path.parent for path in (data / task).rglob("source.*"))
            if not folders:
                sys.exit(f"{data / task}: no task is there")
            judges, counts = zip(*(measure(jvm, folder) for folder in folders), strict=True)
            cells = (f"{broken} ({mappings})" for broken, mappings in np.sum(counts, axis=0))
            print("|", " | ".join([task, ", ".join(sorted(set(judges))), *cells]), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:] or TASKS)
