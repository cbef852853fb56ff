import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from matcher.embedding.vectors import Vectors
from matcher.lexicon import search
from matcher.lexicon.building import build_lexicon
from matcher.lexicon.equal import shared_names
from matcher.lexicon.names import Name
from matcher.lexicon.words import tokens
from matcher.ontology.model import Kind


def candidates(source, target):
    sides = ([Name(entity, 0, "", text) for entity, text in enumerate(side)] for side in (source, target))
    size = len(source) + len(target)
    lexicon, kinds = build_lexicon(*sides, len(source), size, "en"), np.full(size, int(Kind.CLASS))
    vectors = Vectors(lexicon, None, by_words=True).bags
    found = search.search(lexicon, vectors, kinds, np.ones(size, bool), shared_names(lexicon, kinds).pairs)
    return {(source[a], target[b]) for a, b in zip(found.source, found.target, strict=True)}


def test_in_a_large_task_only_entities_without_a_clear_namesake_ask_for_neighbours(monkeypatch):
    source = ["steam valve", "steam valve seat", "steam valves spring"]
    target = ["steam valve", "steam valve seat", "coil spring for steam valve"]
    assert (source[0], target[1]) in candidates(source, target)
    monkeypatch.setattr(search, "_MANY_NAMESAKES", 1)
    found = candidates(source, target)
    assert (source[0], target[1]) not in found
    assert {(source[2], target[2]), (source[2], target[0]), (source[0], target[2])} <= found


@given(st.text("aAsSdr ,.;:()-", max_size=12))
def test_a_plain_text_is_split_as_any_other(text):
    assert tokens("é " + text) == ["e", *tokens(text)]
