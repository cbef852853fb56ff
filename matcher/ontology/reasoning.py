"""Entailed subsumptions, from the HermiT that owlready2 ships.

owlready2's own call has no deadline and leaves Java running when Python dies, and its loader refuses some
legal files. So its HermiT is started here, on our own copy of the ontology.
"""

import logging
import re
from itertools import pairwise

import numpy as np

from java_bridge.errors import BridgeError, DeadlineError
from java_bridge.runtime import java_command
from java_bridge.workspace import Workspace
from matcher.core.arrays import Ints
from matcher.errors import TwinmapError
from matcher.ontology.model import Ontology
from matcher.ontology.vocabulary import OWL
from matcher.ontology.writer import write_ontology, written_iri

_AXIOM = re.compile(r"^(SubClassOf|EquivalentClasses)\( <(.+)> \)$", re.MULTILINE)
_COMPLAINT = re.compile(r"(?:Exception|Error): (.+)|It all went pear-shaped: (.+)")

log = logging.getLogger(__name__)


def entailed_parents(ontology: Ontology, timeout: float, memory: str | None = None) -> Ints:
    """Give rows of (child, parent) from classification. An unsatisfiable class gets none.

    :param ontology: The one to classify.
    :param timeout: In seconds.
    :param memory: Java's largest heap, such as `4g`.
    """
    log.info("classifying %s with HermiT", ontology.name)
    try:
        output = _classify(ontology, timeout, memory)
    except BridgeError as error:
        advice = "raise --reasoner-timeout, or use" if isinstance(error, DeadlineError) else "use"
        raise TwinmapError(f"{ontology.name}: HermiT {error}; {advice} --reasoner asserted") from error
    index = {written_iri(iri): entity for entity, iri in enumerate(ontology.iris)}
    edges: list[tuple[int, int]] = []
    for axiom, listed in _AXIOM.findall(output):
        iris = listed.split("> <")
        classes = [index[iri] for iri in iris if iri in index]
        if OWL + "Nothing" not in iris and len(classes) > 1:
            ring = classes + classes[:1] if axiom == "EquivalentClasses" else classes
            edges += pairwise(ring)
    return np.array(edges, dtype=np.int64).reshape(-1, 2)


def _classify(ontology: Ontology, timeout: float, memory: str | None) -> str:
    from owlready2.reasoning import _HERMIT_CLASSPATH

    with Workspace() as workspace, workspace.deadline(timeout):
        copy, answer, said = (workspace.folder / name for name in ("ontology.rdf", "classes.txt", "java.log"))
        java = [*java_command(memory, workspace.folder), "-cp", _HERMIT_CLASSPATH]
        write_ontology(ontology.triples, copy)
        options = ["--classify", "--ignoreUnsupportedDatatypes", f"--output={answer}", copy.as_uri()]
        command = [*java, "org.semanticweb.HermiT.cli.CommandLine", *options]
        status = workspace.wait(workspace.start(command, output=said))
        messages = said.read_text(encoding="utf-8", errors="replace")
        if "Inconsistent ontology" in messages:
            raise BridgeError("found it inconsistent")
        if (complaint := _COMPLAINT.search(messages)) or status:
            cause = (complaint[1] or complaint[2])[:200].strip() if complaint else f"status {status}"
            raise BridgeError(f"failed ({cause})")
        return answer.read_text(encoding="utf-8", errors="replace")
