"""The entities whose names are nearest to a given one: in letters, in meaning, or as an acronym."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from matcher.core.arrays import Ints, Mask, join, rank_in_group
from matcher.core.neighbours import nearest, nearest_sparse
from matcher.core.pairs import Pairs
from matcher.lookup.catalogue import Catalogue
from matcher.ontology.model import Kind

_KINDS = Kind.CLASS, Kind.OBJECT_PROPERTY, Kind.DATA_PROPERTY, Kind.INDIVIDUAL
_PAIRS_AT_ONCE = 40_000
_NAMES_PER_ENTITY = 2  # Neighbouring names often belong to one entity.
_MOST_NAMESAKES = 100_000  # pairs for one spelling
_LEAST_PRODUCT = 0.05
_DEFINITION_SHARE = 0.6  # of a word in a name
_DAMPING = 0.25  # Long descriptions hold any word.


def nearest_nodes(catalogue: Catalogue, asking: Mask, asked: Mask, count: int) -> Pairs:
    """Find candidates for each asking node. The pairs are of nodes, the asking one first.

    :param catalogue: The names.
    :param asking: The nodes to look up.
    :param asked: The nodes to look among.
    :param count: How many each way of searching may find for a node.
    """
    of_kinds = (catalogue.kinds & int(kind) != 0 for kind in _KINDS)
    return Pairs.union(*(_nearest(catalogue, asking & kind, asked & kind, count) for kind in of_kinds))


def in_batches(pairs: Pairs) -> Iterator[Pairs]:
    """Cut candidates into parts that can be compared in little memory. No asking node is in two.

    :param pairs: What `nearest_nodes` found.
    """
    batch = np.searchsorted(pairs.source, pairs.source) // _PAIRS_AT_ONCE
    return (pairs.where(batch == number) for number in np.unique(batch).tolist())


def _nearest(catalogue: Catalogue, asking: Mask, asked: Mask, count: int) -> Pairs:
    lexicon = catalogue.lexicon
    ours, theirs = (lexicon.forms[side[lexicon.node[lexicon.forms]]] for side in (asking, asked))
    if not len(ours) or not len(theirs):
        return Pairs.of()
    wanted, bags = _NAMES_PER_ENTITY * count, (lexicon.bag[ours], lexicon.bag[theirs])
    found = [
        nearest(catalogue.vectors.bags[bags[0]], catalogue.vectors.bags[bags[1]], wanted),
        nearest_sparse(catalogue.letters[bags[0]], catalogue.letters[bags[1]], wanted, _LEAST_PRODUCT),
        catalogue.abbreviations.search(ours, theirs, count),
    ]
    each = [
        Pairs.of(lexicon.node[ours[row]], lexicon.node[theirs[column]], score) for row, column, score in found
    ]
    each.append(_by_description(catalogue, ours, asked, count))
    ours, theirs = (np.flatnonzero(side[lexicon.node]) for side in (asking, asked))
    row, column = join(lexicon.spelling[ours], lexicon.spelling[theirs], _MOST_NAMESAKES)
    each.append(Pairs.of(lexicon.node[ours[row]], lexicon.node[theirs[column]]))
    return Pairs.union(*(pairs.where(rank_in_group(pairs.source, pairs.score) < count) for pairs in each))


def _by_description(catalogue: Catalogue, ours: Ints, asked: Mask, count: int) -> Pairs:
    """The nodes that have a name's words, or words like them, spread over their names and definition."""
    lexicon = catalogue.lexicon
    words = lexicon.bags[lexicon.bag[ours]] @ sparse.diags_array(lexicon.weight**2)
    queries = words @ catalogue.stand_ins(np.unique(words.indices).astype(np.int64)).power(2)
    stored = lexicon.node_words.maximum(_DEFINITION_SHARE * catalogue.defining_words)
    damping = (asked & (lexicon.form_counts > 0)) / (1 + lexicon.node_words @ lexicon.weight) ** _DAMPING
    row, node, score = nearest_sparse(
        queries, (sparse.diags_array(damping) @ stored).tocsr(), count, _LEAST_PRODUCT
    )
    return Pairs.of(lexicon.node[ours[row]], node, score)
