"""Time loading one generated ontology in each syntax: python benchmarks/syntaxes.py [CLASSES ...]"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyhornedowl
from pyoxigraph import RdfFormat, parse, serialize

from matcher.ontology.loading import load
from matcher.ontology.vocabulary import OBO, OBO_IN_OWL
from matcher.ontology.writer import write_ontology

IRI, PART_OF = OBO + "x.owl", OBO + "BFO_0000050"
_TIMED = """
import sys, time
from matcher.ontology.loading import load
start = time.perf_counter()
entities = len(load(sys.argv[1]))
print(entities, time.perf_counter() - start)
"""


class Term(NamedTuple):
    code: str
    label: str
    synonym: str
    definition: str
    parent: str
    whole: str


def terms(size: int) -> Iterator[Term]:
    for n in range(1, size + 1):
        texts = f"structure {n}", f"région {n} & <more>", f"The structure that was generated as number {n}."
        yield Term(f"{n:07}", *texts, parent=f"{n // 5:07}", whole=f"{n // 3:07}")


def as_obo(size: int) -> str:
    stanzas = (
        f'[Term]\nid: X:{t.code}\nname: {t.label}\nsynonym: "{t.synonym}" EXACT []\n'
        f'def: "{t.definition}" []\nis_a: X:{t.parent}\nrelationship: BFO:0000050 X:{t.whole}\n'
        for t in terms(size)
    )
    return "\n".join(["ontology: x\n", "[Term]\nid: X:0000000\n", *stanzas, "[Typedef]\nid: BFO:0000050\n"])


def as_obo_graphs(size: int) -> str:
    x = OBO + "X_"
    nodes: list[object] = [{"id": PART_OF, "type": "PROPERTY"}, {"id": x + "0000000", "type": "CLASS"}]
    edges = []
    for t in terms(size):
        meta = {
            "definition": {"val": t.definition},
            "synonyms": [{"pred": "hasExactSynonym", "val": t.synonym}],
        }
        nodes.append({"id": x + t.code, "type": "CLASS", "lbl": t.label, "meta": meta})
        edges.append({"sub": x + t.code, "pred": "is_a", "obj": x + t.parent})
        edges.append({"sub": x + t.code, "pred": PART_OF, "obj": x + t.whole})
    return json.dumps({"graphs": [{"id": IRI, "nodes": nodes, "edges": edges}]})


def as_functional(size: int) -> str:
    axioms = (
        f'Declaration(Class(:X_{t.code})) AnnotationAssertion(rdfs:label :X_{t.code} "{t.label}")\n'
        f'AnnotationAssertion(oio:hasExactSynonym :X_{t.code} "{t.synonym}")\n'
        f'AnnotationAssertion(:IAO_0000115 :X_{t.code} "{t.definition}")\n'
        f"SubClassOf(:X_{t.code} :X_{t.parent})\n"
        f"SubClassOf(:X_{t.code} ObjectSomeValuesFrom(:BFO_0000050 :X_{t.whole}))\n"
        for t in terms(size)
    )
    return (
        f"Prefix(:=<{OBO}>) Prefix(oio:=<{OBO_IN_OWL}>) Prefix(rdfs:=<http://www.w3.org/2000/01/rdf-schema#>)\n"
        f"Ontology(<{IRI}> Declaration(ObjectProperty(:BFO_0000050)) Declaration(Class(:X_0000000))\n"
        f"{''.join(axioms)})\n"
    )


def write_each_syntax(size: int, folder: Path) -> list[Path]:
    texts = {"obo": as_obo(size), "json": as_obo_graphs(size), "ofn": as_functional(size)}
    axioms = pyhornedowl.open_ontology_from_string(texts["ofn"], "ofn")
    texts |= {"owx": axioms.save_to_string("owx"), "omn": axioms.save_to_string("omn")}
    for suffix, text in texts.items():
        (folder / f"x.{suffix}").write_text(text, encoding="utf-8")
    write_ontology(load(folder / "x.obo").triples, folder / "x.rdf", iri=IRI)
    for form in (RdfFormat.TURTLE, RdfFormat.N_TRIPLES, RdfFormat.JSON_LD):
        serialize(parse(path=folder / "x.rdf"), folder / f"x.{form.file_extension}", form)
    return sorted(folder.glob("x.*"))


def measure(path: Path) -> str:
    """Load in a fresh process. The peak is that of the process or of its parser, whichever is higher."""
    with subprocess.Popen([sys.executable, "-c", _TIMED, path], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        entities, seconds = child.stdout.read().split()
        usage = os.wait4(child.pid, 0)[2]
    cells = [path.suffix, entities, f"{path.stat().st_size / 1e6:.1f}", f"{float(seconds):.2f}"]
    return " | ".join([*cells, f"{usage.ru_utime + usage.ru_stime:.2f}", str(usage.ru_maxrss >> 10)])


def main(sizes: list[int]) -> None:
    print("| Syntax | Entities | File, MB | Load, s | Process CPU, s | Peak, MB |\n" + "|---" * 6 + "|")
    for size in sizes:
        with TemporaryDirectory() as folder:
            with ProcessPoolExecutor(1) as pool:  # A child's peak memory starts from its parent's.
                paths = pool.submit(write_each_syntax, size, Path(folder)).result()
            for path in paths:
                print(f"| {measure(path)} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [1_000, 100_000])
