"""LogMap, and the OWL API in its jars."""

import os
import re
from pathlib import Path
from typing import Any

from java_bridge.errors import BridgeError
from java_bridge.jvm import Jvm
from java_bridge.logmap_jars import logmap_jar
from java_bridge.output import Output, Row
from java_bridge.workspace import Workspace

RDF_XML = "org.semanticweb.owlapi.rdf.rdfxml.parser.RDFXMLParser"

_ONLINE_FEATURES = ("allow_multilingual", "call_online_translator", "allow_bioportal")
_FILLER_CLASS = "http://logmap.cs.ox.ac.uk/ontologies#TopClass"
_BAR_SEPARATED = 2
_ROW = re.compile(r"^(.+)\|(.+)\|([=<>])\|(.+)\|\w+$", re.MULTILINE)
_STACK_TRACE = re.compile(
    r"^([\w.$]+(?:Exception|Error)\b.*)\n(?:\tat .*\n)*?\tat uk.*(\(.+\))", re.MULTILINE
)


def logmap_jvm(
    home: str | os.PathLike[str] | None = None, memory: str | None = None, workspace: Workspace | None = None
) -> Jvm:
    """Start a JVM that holds LogMap, the OWL API 4, HermiT and ELK. Close it, or use it in `with`.

    :param home: As for `own_logmap_jar`.
    :param memory: The heap's limit, such as `8g`.
    :param workspace: Where it works; by default, a new one.
    """
    jar = logmap_jar(home, workspace)
    return Jvm([jar], workspace or Workspace(), memory=memory)


def load_ontology(jvm: Jvm, path: Path, parser: str = RDF_XML) -> Any:
    """Read an `OWLOntology` into a manager of its own. No import is followed.

    :param jvm: The running JVM.
    :param path: Its file.
    :param parser: The name of the OWL API's parser class.
    """
    owlapi = jvm.java.org.semanticweb.owlapi
    manager = owlapi.apibinding.OWLManager.createOWLOntologyManager()
    # A manager without parsers gives up on an import before it opens a connection.
    manager.getOntologyParsers().clear()
    silent = owlapi.model.MissingImportHandlingStrategy.SILENT
    options = owlapi.model.OWLOntologyLoaderConfiguration().setMissingImportHandlingStrategy(silent)
    ontology = manager.createOntology()
    getattr(jvm.java, parser)().parse(owlapi.io.FileDocumentSource(jvm.file(path)), ontology, options)
    return ontology


def prepare_logmap(jvm: Jvm) -> None:
    """Read LogMap's parameters, and turn off what it would do online.

    Call once, before any match. It also loads the OWL API, so it is worth calling early.

    :param jvm: The running JVM.
    """
    with jvm.task():
        logmap = jvm.java.uk.ac.ox.krr.logmap2
        parameters = logmap.Parameters._java_lang_class
        jar = jvm.java.java.io.File(parameters.getProtectionDomain().getCodeSource().getLocation().toURI())
        # Each match looks for parameters.txt again, in our empty working directory, and so keeps these.
        logmap.Parameters.readParameters(jar.getParent() + os.sep)
        for feature in _ONLINE_FEATURES:
            parameters.getField(feature).setBoolean(None, False)
        jvm.java.org.semanticweb.owlapi.apibinding.OWLManager.createOWLOntologyManager()


def run_logmap(jvm: Jvm, source: Any, target: Any) -> Any:
    """Give a finished `LogMap2_Matcher`. Its constructor only prints its errors, so we raise them.

    :param jvm: The running JVM.
    :param source: An `OWLOntology`.
    :param target: Another.
    """
    for ontology in (source, target):
        _give_a_class(jvm, ontology)
    matcher = jvm.java.uk.ac.ox.krr.logmap2.LogMap2_Matcher(source, target)
    output = jvm.output()
    core = matcher.getClass().getDeclaredField("logmap2")
    core.setAccessible(True)
    if core.get(matcher) is None or "Error creating object mappings" in output:
        traces = _STACK_TRACE.findall(output)
        cause = f"{traces[-1][0][:200]} {traces[-1][1]}" if traces else "an error that it did not name"
        raise BridgeError(f"failed with {cause}")
    return matcher


def _give_a_class(jvm: Jvm, ontology: Any) -> None:
    """LogMap crashes on an ontology without classes, which is why its own loader adds one too."""
    classes = ontology.getClassesInSignature()
    if classes.size() > 2 or not all(each.isBuiltIn() for each in classes.toArray()):
        return
    manager = ontology.getOWLOntologyManager()
    factory = manager.getOWLDataFactory()
    filler = factory.getOWLClass(jvm.java.org.semanticweb.owlapi.model.IRI.create(_FILLER_CLASS))
    manager.addAxiom(ontology, factory.getOWLSubClassOfAxiom(filler, factory.getOWLThing()))


def match_with_logmap(jvm: Jvm, source: Path, target: Path) -> Output:
    """Match two RDF/XML files. A candidate's confidence is LogMap's tier, from 1.0 down to 0.2.

    A row may name the target's entity first.

    :param jvm: The running JVM.
    :param source: The first ontology.
    :param target: The second.
    """
    with jvm.task():
        matcher = run_logmap(jvm, load_ontology(jvm, source), load_ontology(jvm, target))
        return Output(
            anchors=_export(jvm, matcher.getLogmap2_anchors()),
            candidates=_export(jvm, matcher.getOverEstimationOfMappings()),
            mappings=_export(jvm, matcher.getLogmap2_Mappings()),
        )


def save_mappings(jvm: Jvm, mappings: Any, stem: Path, format_code: int) -> None:
    """Have Java write a set of mappings: reading them through the gateway is a hundred times slower.

    :param jvm: The running JVM.
    :param mappings: A Java set of them.
    :param stem: The file's path without its suffix.
    :param format_code: LogMap's number for the format.
    """
    writer = jvm.java.uk.ac.ox.krr.logmap2.io.OutPutFilesManager()
    writer.createOutFiles(str(stem), format_code, "source", "target")
    writer.addMappings(mappings)
    writer.closeAndSaveFiles()


def _export(jvm: Jvm, mappings: Any) -> list[Row]:
    path = jvm.workspace.folder / "mappings.txt"
    save_mappings(jvm, mappings, path.with_suffix(""), _BAR_SEPARATED)
    rows = _ROW.findall(path.read_text(encoding="utf-8"))
    path.unlink()
    if len(rows) != mappings.size():  # Its writer swallows errors too, such as a full disk.
        raise BridgeError(f"wrote only {len(rows)} of its {mappings.size()} mappings to {path.parent}")
    return sorted((first, second, relation, float(score)) for first, second, relation, score in rows)
