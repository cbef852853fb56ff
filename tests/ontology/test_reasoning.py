from contextlib import suppress

import psutil
import pytest

from java_bridge.errors import BridgeError
from java_bridge.runtime import java_executable
from matcher.constraints.checking import constraints_of
from matcher.errors import TwinmapError
from matcher.ontology.loading import load
from matcher.ontology.reasoning import entailed_parents
from matcher.settings.paper import PaperSettings
from tests.paper.twins import classes, pairs_of, small_task
from tests.support import write_turtle

JAVA = None
with suppress(BridgeError):
    JAVA = java_executable()
pytestmark = pytest.mark.skipif(JAVA is None, reason="needs Java")

EATERS = (
    classes("Kühe", "Eater", "Grass", "Odd<Kühe", "Odd<Grass")
    + """
    :eats a owl:ObjectProperty ; rdfs:domain :Eater .
    :Kühe rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :eats ; owl:someValuesFrom :Grass ] .
    :Kühe owl:disjointWith :Grass .
    """
)


@pytest.mark.parametrize(("reasoner", "barred"), [("asserted", False), ("hermit", True)])
def test_constraints_reach_entailed_subsumers(tmp_path, reasoner, barred):
    (table := tmp_path / "disjoint.tsv").write_text("Eater\tplant\n")
    paper = PaperSettings(reasoner=reasoner)
    task = small_task(tmp_path, EATERS, classes("cowslip<plant"), disjoint=table, paper=paper)
    pairs = pairs_of(task, ("Grass", "cowslip"), ("Kühe", "cowslip"))
    assert constraints_of(task).violated(pairs).tolist() == [False, barred]


def test_equivalences_go_both_ways_and_unsatisfiable_classes_nowhere(tmp_path):
    twin = ":Diner a owl:Class ; owl:equivalentClass :Eater . :Odder rdfs:subClassOf :Odd ."
    ontology = load(write_turtle(tmp_path / "a.ttl", EATERS + twin))
    edges = {
        (ontology.label(child), ontology.label(parent)) for child, parent in entailed_parents(ontology, 60)
    }
    assert {("Diner", "Eater"), ("Eater", "Diner")} <= edges
    assert not {"Odd", "Odder"} & {name for edge in edges for name in edge}


@pytest.mark.parametrize(
    ("more", "timeout", "message"),
    [
        (":x a :Odd .", 60, "found it inconsistent"),
        ("", 0.05, "passed its deadline"),
        (":eats a owl:TransitiveProperty, owl:FunctionalProperty .", 60, "failed .Non-simple property"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_process(tmp_path, more, timeout, message):
    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(TwinmapError, match=f"a.ttl: HermiT {message}.*--reasoner asserted$"):
        entailed_parents(load(write_turtle(tmp_path / "a.ttl", EATERS + more)), timeout)
    assert set(psutil.Process().children(recursive=True)) <= before
