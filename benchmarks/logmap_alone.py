"""The speed baseline: plain LogMap on the original files, with twinmap's JVM options and no imports.

Usage: python benchmarks/logmap_alone.py SOURCE TARGET OUT
"""

import gzip
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JJavaError

from java_bridge.errors import BridgeError
from java_bridge.jvm import Jvm
from java_bridge.logmap import RDF_XML, load_ontology, logmap_jvm, prepare_logmap, run_logmap, save_mappings

ALIGNMENT_RDF = 1
# The OBO parser accepts almost anything, so it comes last.
PARSERS = (
    RDF_XML,
    "org.semanticweb.owlapi.owlxml.parser.OWLXMLParser",
    "org.semanticweb.owlapi.rdf.turtle.parser.TurtleOntologyParser",
    "org.semanticweb.owlapi.functional.parser.OWLFunctionalSyntaxOWLParser",
    "org.semanticweb.owlapi.oboformat.OBOFormatOWLAPIParser",
)


def load(jvm: Jvm, path: Path) -> Any:
    if path.suffix == ".gz":
        plain = jvm.workspace.folder / path.stem
        with gzip.open(path) as packed, plain.open("wb") as file:
            shutil.copyfileobj(packed, file)
        path = plain
    for parser in PARSERS:
        with suppress(Py4JJavaError):
            return load_ontology(jvm, path, parser)
    raise BridgeError(f"cannot read {path}")


def main(source: Path, target: Path, out: Path) -> None:
    with logmap_jvm() as jvm:
        prepare_logmap(jvm)
        with jvm.task():
            matcher = run_logmap(jvm, load(jvm, source), load(jvm, target))
            stem = jvm.workspace.folder / "alignment"
            save_mappings(jvm, matcher.getLogmap2_Mappings(), stem, ALIGNMENT_RDF)
        shutil.copyfile(stem.with_suffix(".rdf"), out)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*map(Path, sys.argv[1:]))
    except BridgeError as error:
        sys.exit(f"LogMap {error}")
