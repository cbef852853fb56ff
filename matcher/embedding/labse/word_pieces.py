"""LaBSE's tokens. Loading all its 501,153 word pieces would take longer than a small match."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

from matcher.embedding.labse.files import END, START, UNKNOWN
from matcher.embedding.runtime import MOST_TOKENS

_LONGEST_WORD = 100  # letters; WordPiece calls a longer one unknown


def tokenise(texts: Sequence[str], vocabulary: Path) -> list[list[int]]:
    """Each text's token numbers, from [CLS] to [SEP].

    :param texts: In any language.
    :param vocabulary: One word piece to a line. Only those that the texts contain are kept.
    """
    clean, split = BertNormalizer(lowercase=False).normalize_str, BertPreTokenizer().pre_tokenize_str
    sentences = [[word for word, _ in split(clean(text))[:MOST_TOKENS]] for text in texts]
    words = {word for sentence in sentences for word in sentence}
    lines = {line for word in words if len(word) <= _LONGEST_WORD for line in _possible_lines(word)}
    with vocabulary.open("rb") as file:
        pieces = {line[:-1].decode(): number for number, line in enumerate(file) if line in lines}
    model = WordPiece(pieces | {"[UNK]": UNKNOWN}, unk_token="[UNK]", max_input_chars_per_word=_LONGEST_WORD)
    numbers = {word: [token.id for token in model.tokenize(word)] for word in words}
    joined = ([number for word in sentence for number in numbers[word]] for sentence in sentences)
    return [[START, *tokens[: MOST_TOKENS - 2], END] for tokens in joined]


def _possible_lines(word: str) -> list[bytes]:
    """Each stretch of the word, as the vocabulary would list it."""
    return [
        f"{'##' if start else ''}{word[start:end]}\n".encode()
        for start in range(len(word))
        for end in range(start + 1, len(word) + 1)
    ]
