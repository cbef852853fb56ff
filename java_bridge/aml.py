"""AgreementMakerLight (AML), from an unpacked release."""

import os
import zipfile
from pathlib import Path
from typing import Any

from java_bridge.errors import BridgeError
from java_bridge.jvm import Jvm
from java_bridge.output import Output, Row
from java_bridge.workspace import Workspace

_JAR = "AgreementMakerLight.jar"
_HOW_TO_GET = (
    "unpack release 3.2 from https://github.com/AgreementMakerLight/AML-Project/releases "
    "and name its folder in AML_HOME"
)
_BACKGROUND = ("uberon.owl", "doid.owl", "mesh.lexicon")
_HEADER_LINES = 4
_NAME_THRESHOLD = 0.6  # AML's own default.
_WORD_THRESHOLD = 0.4


def aml_jar(home: str | os.PathLike[str] | None = None) -> Path:
    """Find AML's jar, or raise a `BridgeError`.

    :param home: The jar, its folder, or the folder that its zip was unpacked in; by default, AML_HOME.
    """
    named = home or os.environ.get("AML_HOME")
    if not named:
        raise BridgeError(f"is not installed; {_HOW_TO_GET}")
    path = Path(named).expanduser().resolve()
    for jar in (path, path / _JAR, *sorted(path.glob(f"*/{_JAR}"))):
        if jar.is_file():
            if not (jar.parent / "store" / "StopList.txt").is_file():
                raise BridgeError(f"lacks its store folder beside {jar}; {_HOW_TO_GET}")
            if not zipfile.is_zipfile(jar):
                raise BridgeError(f"is damaged: {jar} is no whole jar; {_HOW_TO_GET}")
            return jar
    raise BridgeError(f"is not in {named}, which holds no {_JAR}; {_HOW_TO_GET}")


def aml_files(home: str | os.PathLike[str] | None = None) -> list[Path]:
    """List the files of the release that decide AML's answer.

    :param home: As for `aml_jar`.
    """
    jar = aml_jar(home)
    store = jar.parent / "store"
    files = [jar, store / "config.ini", store / "StopList.txt", *sorted(store.glob("knowledge/*"))]
    return [file for file in files if file.is_file()]


def missing_background(home: str | os.PathLike[str] | None = None) -> list[str]:
    """The release's background ontologies that are absent. AML does worse without them, and says nothing.

    :param home: As for `aml_jar`.
    """
    folder = aml_jar(home).parent / "store" / "knowledge"
    return [name for name in _BACKGROUND if not (folder / name).is_file()]


def aml_jvm(
    home: str | os.PathLike[str] | None = None, memory: str | None = None, workspace: Workspace | None = None
) -> Jvm:
    """Start a JVM that holds AML. Close it, or use it in `with`.

    :param home: As for `aml_jar`.
    :param memory: The heap's limit, such as `8g`.
    :param workspace: Where it works; by default, a new one.
    """
    jar = aml_jar(home)
    # AML opens its lexicons relative to the working directory.
    return Jvm([jar], workspace or Workspace(), memory=memory, cwd=jar.parent)


def prepare_aml(jvm: Jvm) -> None:
    """Load AML's and the OWL API's classes ahead of the first match.

    :param jvm: The running JVM.
    """
    with jvm.task():
        jvm.java.aml.AML.getInstance()
        jvm.java.org.semanticweb.owlapi.apibinding.OWLManager.createOWLOntologyManager()


def match_with_aml(jvm: Jvm, source: Path, target: Path) -> Output:
    """Match two files, which must have no imports: AML would fetch them.

    AML has no anchors or over-estimation of its own. Its final mappings between equal names stand for the
    first, and all that its name and word matchers propose for the second.

    :param jvm: The running JVM.
    :param source: The first ontology, as RDF/XML.
    :param target: The second.
    """
    with jvm.task():
        aml = jvm.java.aml.AML.getInstance()
        aml.openOntologies(str(source.absolute()), str(target.absolute()))
        # AML crashes where it sees no kind of entity to match.
        if not (aml.matchClasses() or aml.matchProperties() or aml.matchIndividuals()):
            return Output([], [], [])
        aml.matchAuto()
        mappings = _export(jvm, aml.getAlignment())
        by_name, by_words = _proposals(jvm, aml)
        aml.closeOntologies()
    named = {row[:2] for row in by_name}
    return Output([row for row in mappings if row[:2] in named], by_name + by_words + mappings, mappings)


def _proposals(jvm: Jvm, aml: Any) -> tuple[list[Row], list[Row]]:
    """Run after the match, so that they cannot change AML's own answer."""
    if not aml.matchClasses():
        return [], []
    matchers, classes = jvm.java.aml.match, jvm.java.aml.settings.EntityType.CLASS
    by_name = _export(jvm, matchers.LexicalMatcher().match(classes, _NAME_THRESHOLD))
    # AML itself leaves its word matcher out at this size.
    if aml.getSizeClasses().name() == "HUGE":
        return by_name, []
    return by_name, _export(jvm, matchers.WordMatcher().match(classes, _WORD_THRESHOLD))


def _export(jvm: Jvm, alignment: Any) -> list[Row]:
    path = jvm.workspace.folder / "mappings.tsv"
    alignment.saveTSV(str(path))
    lines = path.read_text(encoding="utf-8").split("\n")[_HEADER_LINES:-1]
    path.unlink()
    cells = [line.split("\t") for line in lines]
    return sorted((row[0], row[2], row[5], float(row[4])) for row in cells)
