import pytest

from matcher.lexicon.identifiers import shared_identifiers
from matcher.ontology.loading import load
from tests.support import write_turtle


def links(folder, reference, iri):
    source = write_turtle(folder / "s.ttl", f':A a owl:Class; oio:hasDbXref "{reference}" .')
    target = write_turtle(folder / "t.ttl", f"<{iri}> a owl:Class .")
    return len(shared_identifiers(load(source), load(target)))


@pytest.mark.parametrize(
    ("reference", "iri"),
    [
        ("VOC:D001249", "http://example.org/voc/D001249"),
        ("http://identifiers.org/voc/D001249", "http://purl.bioontology.org/ontology/VOC/D001249"),
        ("https://identifiers.org/GO:0005634", "http://purl.obolibrary.org/obo/GO_0005634"),
        ("http://identifiers.org/go/GO:0005634", "http://purl.obolibrary.org/obo/GO_0005634"),
        ("VOC:0000072", "http://example.org/terms#VOC_0000072"),
        ("https://example.org/item_1", "http://example.org/item_1"),
    ],
)
def test_the_spellings_of_an_identifier_meet(reference, iri, tmp_path):
    assert links(tmp_path, reference, iri) == 1


@pytest.mark.parametrize(
    ("reference", "iri"),
    [
        ("OTHER:558", "http://example.org/voc/558"),
        ("http://example.org/third#item_1", "http://example.org/t#item_1"),
        ("http://example.org/person/12", "http://example.com/person/12"),
    ],
)
def test_a_number_alone_is_no_link(reference, iri, tmp_path):
    assert links(tmp_path, reference, iri) == 0
