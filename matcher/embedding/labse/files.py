"""LaBSE as it is published."""

from functools import partial

from matcher.embedding.hub import PinnedFile

NAME = "sentence-transformers/LaBSE"

_file = partial(PinnedFile, NAME, "836121a0533e5664b21c7aacc5d22951f2b8b25b")
BERT = _file(
    "model.safetensors", 1_883_734_344, "77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f"
)
HEAD = _file(
    "2_Dense/model.safetensors", 2_362_528, "f866c945fa2147ce4940c8ead0b4b20af4217e0f4664bd35f41c2a0967c4fe77"
)
VOCABULARY = _file("vocab.txt", 5_220_781, "7453247caa2cf23116c1da332bec0cc1c9ef896b7803591a62ad2007b7a33c33")

PIECE_VECTORS = "embeddings.word_embeddings.weight"
"""The tensor of `BERT` that has a row for each line of `VOCABULARY`. It is four fifths of the file."""
UNKNOWN, START, END = 100, 101, 102
"""The rows of [UNK], [CLS] and [SEP]."""
