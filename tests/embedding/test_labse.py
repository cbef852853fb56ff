"""These download LaBSE, which is 1.9 GB."""

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from java_bridge.cache import cache_folder
from matcher.embedding.encoder import MULTILINGUAL, default_encoder, named_encoder
from matcher.embedding.labse import encoder, files
from matcher.embedding.labse.word_pieces import tokenise
from matcher.embedding.runtime import MOST_TOKENS

NAMES = [
    "Herzklappe",
    "valve cardiaque",
    "心脏瓣膜",
    "صمام القلب",
    "клапан сердца",
    "l'œil (2)",
    "x " * 90,
    "",
]


@pytest.fixture(scope="module")
def published_tokenizer():
    tokenizer = Tokenizer.from_file(hf_hub_download(files.NAME, "tokenizer.json", revision=files.BERT.commit))
    tokenizer.enable_truncation(MOST_TOKENS)
    return tokenizer


@settings(max_examples=8)
@given(st.lists(st.text(), min_size=30))
def test_the_tokens_are_the_published_ones(published_tokenizer, texts):
    texts = [*texts, *NAMES, "a" * 100, "a" * 101]
    assert tokenise(texts, files.VOCABULARY.path()) == [
        published_tokenizer.encode(each).ids for each in texts
    ]


def test_the_vectors_are_the_published_ones():
    ours, published = default_encoder(MULTILINGUAL), named_encoder.__wrapped__(MULTILINGUAL)
    assert np.vecdot(ours.encode(NAMES), published.encode(NAMES)).min() > 0.99


def test_a_vector_does_not_depend_on_the_other_texts():
    encode = default_encoder(MULTILINGUAL).encode
    assert np.allclose(encode(["Hund"])[0], encode(["Katze", "Hund", "Wasser", "Hund"])[[1, 3]], atol=1e-5)


def test_a_damaged_conversion_is_passed_over(tmp_path, monkeypatch):
    default_encoder(MULTILINGUAL)
    sound = encoder._cached_network()
    assert sound.parent == cache_folder()
    (tmp_path / sound.name).write_bytes(b"cut short")
    monkeypatch.setenv("TWINMAP_CACHE", str(tmp_path))
    assert encoder._cached_network() is None
