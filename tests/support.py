"""Where tests find real data, how they write small ontologies, and how they wait."""

import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
DATA = SHARED / "benchmarks" / "data"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the data in ../shared")

PREFIXES = """\
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""


def write_turtle(path, body):
    """Write Turtle in which `:x` is `http://example.org/<file stem>#x`."""
    path.write_text(f"{PREFIXES}@prefix : <http://example.org/{path.stem}#> .\n{body}", encoding="utf-8")
    return path


def write_obo(path, terms):
    """Write an OBO ontology from each term's identifier, and its name with any further lines."""
    stanzas = "".join(f"\n[Term]\nid: {identifier}\nname: {rest}\n" for identifier, rest in terms.items())
    path.write_text(f"format-version: 1.2\nontology: {path.stem}\n{stanzas}", encoding="utf-8")
    return path


def task_files(name):
    """The source, target and reference of a shared task, such as `anatomy/mouse-human`."""
    folder = DATA / name
    return next(folder.glob("source.*")), next(folder.glob("target.*")), folder / "reference.rdf"


def eventually(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return result
