"""The choices of the published method."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from matcher.errors import InputError

NETWORKS = ("mlp", "birnn", "attention-birnn", "siamese-mlp", "siamese-birnn", "siamese-attention-birnn")
DOCUMENTS = ("structure", "lexical", "combined")
CHOICES = {
    "seeds": ("anchors", "mappings"),
    "candidates": ("base", "all"),
    "violation": ("every-path", "any-path"),
    "reasoner": ("asserted", "hermit"),
    "embedding": ("owl2vec-pretrained", "owl2vec", "words"),
    "class_vectors": ("words", "iri"),
    "input": ("class", "path-average", "path-concatenation"),
    "network": (*NETWORKS, "best"),
    "threshold_search": ("rivals", "samples"),
}


@dataclass(frozen=True, kw_only=True)
class PaperSettings:
    """The defaults are the paper's best configuration. See docs/paper-method.md for each setting."""

    seeds: str = "anchors"
    candidates: str = "base"
    violation: str = "every-path"
    reasoner: str = "asserted"
    reasoner_timeout: float = 600.0

    embedding: str = "owl2vec-pretrained"
    word_vectors: str | PathLike[str] | None = None
    documents: Sequence[str] = DOCUMENTS
    class_vectors: str = "words"
    input: str = "class"

    network: str = "siamese-mlp"
    validation_share: float = 0.1
    epochs: int = 14
    threshold_search: str = "rivals"
    ensemble: bool = True

    model: str | PathLike[str] | None = None
    save_model: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        documents = (self.documents,) if isinstance(self.documents, str) else tuple(self.documents)
        object.__setattr__(self, "documents", documents)
        for name, known in CHOICES.items():
            if (value := getattr(self, name)) not in known:
                raise InputError(f"{name}: {value!r} is unknown; choose from {', '.join(known)}")
        for name, allowed, way_out in (
            ("reasoner_timeout", self.reasoner_timeout > 0, "give a number of seconds above 0"),
            ("validation_share", 0 < self.validation_share < 1, "give a share above 0 and below 1"),
            ("epochs", self.epochs >= 1, "give 1 or more"),
        ):
            if not allowed:
                raise InputError(f"{name}: {getattr(self, name)} is out of range; {way_out}")
        self._check_embedding()

    def _check_embedding(self) -> None:
        if unknown := sorted(set(self.documents) - set(DOCUMENTS)):
            raise InputError(f"documents: {unknown[0]!r} is unknown; choose from {', '.join(DOCUMENTS)}")
        needed = "lexical" if self.class_vectors == "words" else "structure"
        if needed not in self.documents and "combined" not in self.documents:
            raise InputError(f"documents: class vectors by {self.class_vectors} need {needed} or combined")
        if self.embedding == "words" and self.class_vectors == "iri":
            raise InputError("class_vectors: plain word vectors know no IRI; choose an OWL2Vec* embedding")
        if self.embedding == "owl2vec" and self.word_vectors is not None:
            raise InputError("word_vectors: owl2vec trains from scratch; choose owl2vec-pretrained or words")
