import gzip
import pickle
from threading import Event

import numpy as np
import pytest
from gensim.models import KeyedVectors

from matcher.core.arrays import unit_rows
from matcher.errors import InputError
from matcher.ontology.loading import load
from matcher.paper.embedding import Recipe, embed
from matcher.paper.owl2vec.corpus import Reader, corpus, wording_of
from matcher.paper.owl2vec.files import WordVectorFile
from matcher.paper.owl2vec.walks import LINKS, projection, walks
from matcher.settings.paper import DOCUMENTS
from tests.paper.twins import NAMES, classes, iri
from tests.support import write_turtle


@pytest.fixture
def farm(tmp_path):
    body = """
    :DairyCow rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :eats ; owl:someValuesFrom :Hay ] ;
        rdfs:comment "gives milk" .
    :eats a owl:ObjectProperty ; owl:inverseOf :feeds . :feeds a owl:ObjectProperty .
    :owns a owl:ObjectProperty ; rdfs:domain :Farmer ; rdfs:range :Animal . :daisy a :DairyCow .
    """
    return load(write_turtle(tmp_path / "farm.ttl", classes("DairyCow<Animal", "Hay", "Farmer") + body))


def sentences(ontology, document):
    wording = wording_of(ontology)
    keys = [f"<{ontology.label(entity)}>" for entity in range(len(ontology))] + wording.words
    spoken = corpus(ontology, wording, [document], np.random.default_rng(0))
    return [" ".join(each) for each in Reader(spoken, keys, Event())]


def test_the_projection(farm):
    symbols = [*map(farm.label, range(len(farm))), *LINKS]
    assert {" ".join(symbols[symbol] for symbol in edge) for edge in projection(farm)} == {
        "DairyCow subclassof Animal",
        "Animal superclassof DairyCow",
        "DairyCow eats Hay",
        "Hay feeds DairyCow",
        "Farmer owns Animal",
        "daisy type DairyCow",
        "DairyCow instance daisy",
    }


def test_walks_follow_edges_and_stop_at_dead_ends():
    rows = walks(np.array([[0, 9, 1], [1, 8, 2]]), np.array([0, 2]), np.random.default_rng(0))
    assert rows.tolist() == [[0, 9, 1, 8, 2, -1, -1], [2, *[-1] * 6]]


def test_the_three_documents(farm):
    assert "<DairyCow> <eats> <Hay>" in sentences(farm, "structure")
    lexical = sentences(farm, "lexical")
    assert {"dairy cow eats hay", "dairy cow gives milk"} <= set(lexical)
    assert "<" not in "".join(lexical)
    assert {each.count("<") for each in sentences(farm, "combined")} == {1}


@pytest.mark.parametrize("by", ["words", "iri"])
def test_from_scratch_siblings_end_up_near_each_other(twins, by):
    task = twins.task()
    embedding = embed([task], Recipe("owl2vec", DOCUMENTS, by, 0), None)
    vectors = embedding.of(np.array([task.source.index[iri("source", name)] for name in NAMES]))
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    things = np.array([name.split("_")[1] for name in NAMES])
    cosines, siblings = vectors @ vectors.T, things[:, None] == things
    assert cosines[siblings].mean() > cosines[~siblings].mean() + 0.3


def test_tuning_moves_pretrained_vectors_but_keeps_their_space(twins):
    task = twins.task()
    entities = np.array([task.source.index[iri("source", name)] for name in NAMES])
    plain, tuned = (
        unit_rows(
            embed([task], Recipe(name, DOCUMENTS, "words", 0), WordVectorFile(twins.vectors)).of(entities)
        )
        for name in ("words", "owl2vec-pretrained")
    )
    assert 0.7 < (plain * tuned).sum(axis=1).mean() < 0.9999


@pytest.mark.parametrize("form", ["text", "binary", "glove", "crlf", "gzip"])
def test_word_vector_files_in_each_form(tmp_path, form):
    vectors, path = KeyedVectors(2), tmp_path / "vectors"
    vectors.add_vectors(["Tea", "tea", "Café"], np.array([[9, 9], [1, 2], [3, 4]], dtype=np.float32))
    vectors.save_word2vec_format(str(path), binary=form == "binary", write_header=form != "glove")
    if form == "crlf":
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    if form == "gzip":
        (path := tmp_path / "vectors.gz").write_bytes(gzip.compress((tmp_path / "vectors").read_bytes()))
    assert WordVectorFile(path).encode(["tea", "cafe", "milk"]).tolist() == [[1, 2], [3, 4], [0, 0]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "does not start like"),
        (b"<html>not found</html>", "does not start like"),
        (pickle.dumps([1]), "pickled"),
        (b"\xef\xbb\xbf1 2\ntea 1 2\n", "byte order mark"),
        (b"3 2\ntea 1 2\n", "cannot read it"),
        (b"1 2\ntea nan 2\n", "not numbers"),
        (b"1 2\nTee 1 2\n", "none of an ontology's words"),
    ],
)
def test_a_wrong_vector_file_is_refused(tmp_path, content, message):
    (path := tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(InputError, match="vectors.txt: .*" + message):
        WordVectorFile(path).encode(["tea"])
