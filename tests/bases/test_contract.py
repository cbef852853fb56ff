"""What every base promises."""

from contextlib import closing

import numpy as np
import pytest

from matcher.bases.choice import open_bases
from matcher.settings.match import Settings
from tests.bases import stand_in
from tests.bases.cases import (
    ORGAN_MAPPINGS,
    classes,
    command,
    labels,
    needs_aml,
    organ_task,
    serving,
    task_of,
)

RUNNING = ["builtin", "logmap", pytest.param("aml", marks=needs_aml), "command", "url"]
ALL = [*RUNNING, "file"]
ONE_CLASS = classes("c", ["heart"])
TRIVIAL = {
    "nothing in common": (classes("a", ["heart"]), classes("b", ["invoice"])),
    "only properties": (':p a owl:ObjectProperty ; rdfs:label "has part" .',) * 2,
    "only individuals": (':i a owl:NamedIndividual ; rdfs:label "Paris" .',) * 2,
    "only things": (':i a owl:Thing ; rdfs:label "Paris" .',) * 2,
    "only concepts": (':k a skos:Concept ; skos:prefLabel "pottery"@en .',) * 2,
    "different kinds": (ONE_CLASS, ':p a owl:DatatypeProperty ; rdfs:label "weight" .'),
    "no names": (":1 a owl:Class .", ":2 a owl:Class ."),
    "different languages": (
        ':a a owl:Class ; rdfs:label "Herz"@de .',
        ':b a owl:Class ; rdfs:label "心脏"@zh .',
    ),
}


@pytest.fixture(scope="module")
def open_base(tmp_path_factory):
    """Each kind is opened once, so these tests also show that a base serves many tasks in a row."""
    folder = tmp_path_factory.mktemp("contract")
    task = organ_task(folder)
    targets = {task.target.label(entity): iri for entity, iri in enumerate(task.target.iris)}
    named = [(iri, task.source.label(entity)) for entity, iri in enumerate(task.source.iris)]
    file = folder / "earlier.rdf"
    file.write_text(stand_in.document((iri, targets[label]) for iri, label in named if label in targets))
    opened = {}
    with serving() as url:
        others = {"file": {"base_alignments": [file]}, "command": {"base_commands": [command()]}}
        others["url"] = {"base_urls": [url]}

        def get(kind):
            if kind not in opened:
                (opened[kind],) = open_bases(Settings(**others.get(kind, {"bases": [kind]})))
            return opened[kind]

        yield get
        for base in opened.values():
            base.close()


def checked(base, task):
    result = base.match(task)
    assert result.name == base.name
    assert result.anchors.within(result.candidates).all()
    assert result.mappings.within(result.candidates).all()
    for pairs in (result.anchors, result.candidates, result.mappings):
        assert ((pairs.score >= 0) & (pairs.score <= 1)).all()
        assert ((pairs.source >= 0) & (pairs.source < len(task.source))).all()
        assert ((pairs.target >= 0) & (pairs.target < len(task.target))).all()
    return result


@pytest.mark.parametrize("kind", ALL)
def test_finds_the_evident_mappings(open_base, kind, task):
    result = checked(open_base(kind), task)
    assert labels(result.mappings, task) == ORGAN_MAPPINGS
    assert len(result.anchors) >= 3
    assert labels(result.anchors, task) <= ORGAN_MAPPINGS


@pytest.mark.parametrize("case", TRIVIAL)
@pytest.mark.parametrize("kind", RUNNING)
def test_survives_a_trivial_task(open_base, kind, case, tmp_path):
    if (kind, case) == ("builtin", "different languages"):
        pytest.skip("it would load the multilingual model, which has tests of its own")
    result = checked(open_base(kind), task_of(tmp_path, *TRIVIAL[case]))
    assert len(result.mappings) <= (case not in ("nothing in common", "different kinds"))


@pytest.mark.parametrize("kind", RUNNING)
def test_returns_entities_whose_iris_are_invalid(open_base, kind, tmp_path):
    source = '<http://example.org/a|b#heart> a owl:Class ; rdfs:label "heart" .'
    task = task_of(tmp_path, source, ONE_CLASS)
    assert labels(checked(open_base(kind), task).mappings, task) == {("heart", "heart")}


@pytest.mark.parametrize("kind", ALL)
def test_gives_the_same_result_when_warm_and_after_closing(open_base, kind, task):
    with closing(open_base(kind)) as base:
        warm = base.match(task)
        base.close()
        base.close()
        fresh = base.match(task)
    for part in ("anchors", "candidates", "mappings"):
        assert np.array_equal(getattr(warm, part).keys, getattr(fresh, part).keys)
        assert np.array_equal(getattr(warm, part).score, getattr(fresh, part).score)
