import pytest

from matcher.alignment.alignment import Alignment
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.resolving import resolve, to_alignment
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.ontology.loading import load
from tests.support import write_turtle

A, B, BOTH = "http://example.org/a#", "http://example.org/b#", "http://example.org/both#"
COMMON = f"""<{BOTH}s> a owl:Class . <{BOTH}t> a owl:Class .
:y a owl:Class . :p a owl:ObjectProperty . :d a owl:DatatypeProperty . :i a owl:NamedIndividual ."""


@pytest.fixture
def ontologies(tmp_path):
    source = write_turtle(
        tmp_path / "a.ttl", f'<{A}> a owl:Ontology . :x a owl:Class ; rdfs:label "ex" . {COMMON}'
    )
    return load(source), load(write_turtle(tmp_path / "b.ttl", f":x a skos:Concept . {COMMON}"))


def resolved(ontologies, *rows):
    result = resolve(Alignment(tuple(Correspondence(*row) for row in rows)), *ontologies, name="known.tsv")
    true, false = (to_alignment(pairs, *ontologies) for pairs in (result.true, result.false))
    return [(*cell[:2], cell.confidence) for cell in true], [cell[:2] for cell in false], result.unknown


def test_rows_are_sorted_into_true_false_and_unknown_whichever_side_comes_first(ontologies):
    rows = [(A + "x", B + "x", "=", 7), (B + "y", A + "y", "=", 0.25), (B + "x", A + "y", "!=")]
    rows += [(A + "x", B + "y", "%"), (A + "p", B + "p", "<"), (A + "gone", B + "x")]
    true = [(A + "x", B + "x", 1.0), (A + "y", B + "y", 0.25)]
    assert resolved(ontologies, *rows) == (true, [(A + "x", B + "y"), (A + "y", B + "x")], 1)


def test_a_row_that_fits_both_ways_follows_the_others(ontologies):
    ambiguous = (BOTH + "s", BOTH + "t")
    assert (BOTH + "s", BOTH + "t", 1) in resolved(ontologies, ambiguous, (A + "x", B + "x"))[0]
    assert (BOTH + "t", BOTH + "s", 1) in resolved(ontologies, ambiguous, (B + "x", A + "x"))[0]


def test_an_empty_alignment_is_no_error(ontologies):
    assert resolved(ontologies) == ([], [], 0)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(A + "x", "http://c#x")], "neither has http://c#x"),
        ([(A + "x", A + "y")], "on one side"),
        ([(A + "x", B + "x"), (B + "x", A + "x", "!=")], "both states and denies"),
    ],
)
def test_foreign_and_contradictory_files_are_errors(ontologies, rows, cause):
    with pytest.raises(InputError, match=f"^known.tsv: .*{cause}"):
        resolved(ontologies, *rows)


def test_pairs_get_labels_kinds_and_rounded_confidences(ontologies):
    source, target = ontologies
    pairs = Pairs.of(
        [source.index[A + n] for n in "dipxy"], [target.index[B + n] for n in "dipxy"], 0.1234567
    )
    alignment = to_alignment(pairs, source, target)
    assert [cell.kind for cell in alignment] == [
        "data-property",
        "individual",
        "object-property",
        "concept",
        "class",
    ]
    assert alignment.correspondences[3][3:6] == (0.1235, "ex", "x")
    assert alignment.source_iri == A
