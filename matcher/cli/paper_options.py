"""The options of `--method paper`."""

import argparse
from dataclasses import fields

from matcher.errors import InputError
from matcher.settings.match import Settings
from matcher.settings.methods import METHODS
from matcher.settings.paper import CHOICES, DOCUMENTS, PaperSettings

_MEANINGS = {
    "seeds": "which of the base's mappings to learn from",
    "candidates": "the base's over-estimation, or all pairs of classes",
    "violation": "how a class must lie under a constraint's root",
    "reasoner": "where subsumptions come from; hermit needs Java",
    "embedding": "OWL2Vec* from pretrained vectors or from scratch, or word vectors as they are",
    "class_vectors": "the mean of a label's words, or the IRI's own vector",
    "input": "a class alone, or with a path to the root",
    "network": "best trains all six and keeps the highest validation F1",
    "threshold_search": "what held-out seeds are weighed against; samples is the paper's rule",
}
_FOR_ANY_METHOD = ("violation", "reasoner", "reasoner_timeout")


def add_paper_options(parser: argparse.ArgumentParser) -> None:
    """Add the options of the constraints and of the published method.

    :param parser: That of a command which matches.
    """
    general, add = (
        parser.add_argument_group(title).add_argument for title in ("constraints", "--method paper")
    )
    for name, choices in CHOICES.items():
        meaning = f"{_MEANINGS[name]} (default: {getattr(PaperSettings, name)})"
        (general if name in _FOR_ANY_METHOD else add)(_option(name), choices=choices, help=meaning)
    general("--reasoner-timeout", type=float, metavar="SECONDS", help="for each ontology (default: 600)")
    add("--word-vectors", metavar="FILE", help="pretrained vectors in word2vec's format")
    add("--document", dest="documents", action="append", choices=DOCUMENTS, help="repeatable (default: all)")
    add("--validation-share", type=float, metavar="X", help="of the seeds, held out (default: 0.1)")
    add("--epochs", type=int, metavar="N", help="default: 14")
    add("--no-ensemble", dest="ensemble", action="store_false", default=None, help="do not add the seeds")
    add("--model", metavar="FILE", help="use a saved model instead of training")
    add("--save-model", metavar="FILE", help="save the trained model")


def paper_settings(arguments: argparse.Namespace) -> PaperSettings:
    """Give the settings that the options name, and refuse one that the chosen method would ignore.

    :param arguments: The parsed command line.
    """
    given = {field.name: getattr(arguments, field.name, None) for field in fields(PaperSettings)}
    chosen = {name: value for name, value in given.items() if value is not None}
    idle = [name for name in chosen if name not in _FOR_ANY_METHOD]
    if idle and not METHODS[arguments.method or Settings.method].takes_paper_settings:
        raise InputError(f"{_option(idle[0])} belongs to the published method; add --method paper")
    return PaperSettings(**chosen)


def _option(name: str) -> str:
    return "--" + {"ensemble": "no-ensemble", "documents": "document"}.get(name, name).replace("_", "-")
