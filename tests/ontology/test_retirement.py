import pytest

from matcher.ontology.loading import load
from matcher.ontology.vocabulary import OBO
from tests.ontology.views import flagged, saved
from tests.support import write_turtle

BOTH, CLASS, NEITHER = {"A", "a"}, {"A"}, set()


@pytest.mark.parametrize(
    ("statement", "retired"),
    [
        ("<http://schema.org/supersededBy> :B", BOTH),
        ("<http://purl.org/dc/terms/isReplacedBy> :B", BOTH),
        (":replacedBy :B", CLASS),
        (":replaces :B", NEITHER),
        ('<http://www.w3.org/2003/06/sw-vocab-status/ns#term_status> "archaic"', BOTH),
        ('<http://www.w3.org/2003/06/sw-vocab-status/ns#term_status> "unstable"', NEITHER),
        ("<http://www.w3.org/ns/adms#status> <http://x/status/DEPRECATED>", BOTH),
        (':Concept_Status "Retired_Concept"', BOTH),
        (':status "retired"', CLASS),
        (':STATUS "INACTIVE"', CLASS),
        ('rdfs:label "tuberculosis (inactive)"', NEITHER),
        ("a <http://www.loc.gov/mads/rdf/v1#DeprecatedAuthority>", BOTH),
        (':status "not obsolete"', NEITHER),
        (':employmentStatus "retired"', NEITHER),
        (":isObsolete true", BOTH),
        (":deprecated false", NEITHER),
        (":retired true", CLASS),
        (":active false", CLASS),
        ("<http://id.nlm.nih.gov/mesh/vocab#active> false", BOTH),
        ("a <http://vocab.getty.edu/ontology#ObsoleteSubject>", BOTH),
        ('rdfs:label "OBSOLETE. Gout"', BOTH),
        ('rdfs:label "Obsolete: gout"', BOTH),
        ('rdfs:label "[deprecated] gout"', BOTH),
        ('rdfs:label "DEPRECATED gout"', BOTH),
        ('rdfs:label "obsolete_gout"', BOTH),
        ('rdfs:label "gout - obsolete"', BOTH),
        ('rdfs:label "gout (deprecated, use podagra)"', BOTH),
        ('rdfs:label "Smith (retired)"', CLASS),
        ('rdfs:label "retired person"', NEITHER),
        ('rdfs:label "Withdrawn"', NEITHER),
        ('rdfs:label "neoplasm by obsolete classification"', NEITHER),
        ('skos:altLabel "podagra (obsolete)"', NEITHER),
    ],
)
def test_what_retires_a_class_and_what_an_individual(statement, retired, tmp_path):
    body = f":B a owl:Class . :A a owl:Class; {statement} . :a a :B; {statement} ."
    assert flagged(load(write_turtle(tmp_path / "o.ttl", body)), "deprecated") == retired


def test_what_is_filed_under_obsolete_classes_is_retired(tmp_path):
    body = ':X rdfs:label "obsolete class" . :A rdfs:subClassOf :X . :B rdfs:subClassOf :A . :C a owl:Class .'
    assert flagged(load(write_turtle(tmp_path / "o.ttl", body)), "deprecated") == {"X", "A", "B"}


def test_successors_are_iris(tmp_path):
    obo = load(saved(tmp_path, "[Term]\nid: AN:1\nis_obsolete: true\nreplaced_by: UP:2\n"))
    body = f':A a owl:Class; owl:deprecated true; <{OBO}IAO_0100001> "UP:2" .'
    assert obo.replaced_by == load(write_turtle(tmp_path / "o.ttl", body)).replaced_by == {0: (OBO + "UP_2",)}
