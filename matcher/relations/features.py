"""The evidence that a candidate is an entity's nearest broader one."""

import re

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, group_max, group_sum, paired_dot
from matcher.core.pairs import Pairs
from matcher.lookup.catalogue import Catalogue
from matcher.lookup.choice import LEAD, Features
from matcher.lookup.comparing import Comparison, Coverage
from matcher.ontology.model import Kind, NameKind
from matcher.relations.lineage import Lineage, as_matrix, leading
from matcher.relations.vicinity import Vicinity

_MOST_NAMES = 3  # of an entity
_MOST_MISSING = 3  # About as many rare words.
_SAME_SUBJECT = 0.6  # the mean cosine of the nearest labels; a higher one says no more
_LEAST_LEVELS, _LEAST_LEAVES, _AT_ONE_LEVEL = 3, 20, 0.95  # for a hierarchy to be a classification
_WORDS = "the broader name's words in the narrower"
_HEADINGS = {
    "how often such an entity has a broader one": (
        "constant property same_subject unplaced own_children draws_itself"
    ),
    "nearness of the names": "meaning letters all_names alike labels nearest",
    "the same head noun": "same_head qualified_head qualified_head_of_property qualified_head_below_anchor",
    "a broad or narrow synonym": "broad_synonym",
    "definitions that use the other's name": "in_definition rest_in_definition narrower_in_definition",
    "likeness to the broader one's family": (
        "head_custom family peers peers_and_family like_children like_child like_parent nearest_is_child"
        " rest_in_parents rest_in_its_parents"
    ),
    "mapped ancestors and siblings": (
        "inherited inherited_nearness anchor anchor_nearness below_anchor astray partner_elsewhere siblings"
    ),
    "the chance of an equivalent instead": "equivalent equivalent_elsewhere",
    "how general the broader one is": (
        "leaf leaf_of_classification branch_of_classification unplaced_broader children draws broader_list"
        " narrower_list remainder"
    ),
    "lead over other broader ones": LEAD,
}
_VOTES = 2  # nearest nodes of each label
_LIST = re.compile(r",| and | or |;|/")
_REMAINDER = re.compile(r"\b(?:other|miscellaneous|n\.?e\.?c)\b", re.I)


def heading_of(key: str) -> str:
    """Give what explanations call the kind of evidence that a feature belongs to.

    :param key: The feature's.
    """
    return next(
        (heading for heading, keys in _HEADINGS.items() if key.removesuffix("_adrift") in keys.split()),
        _WORDS,
    )


def name_features(catalogue: Catalogue, pairs: Pairs) -> Features:
    """Measure what the names and definitions say, which no mapping changes.

    :param catalogue: Both sides' names.
    :param pairs: Nodes, the narrower first.
    """
    lexicon, compared = catalogue.lexicon, Comparison(catalogue, pairs, _MOST_NAMES)
    ours, theirs = compared.names
    narrow, broad = compared.cover(ours, theirs), compared.cover(theirs, ours)
    inherited = Coverage(catalogue, theirs, catalogue.parents_words, pairs.source).found
    in_children = Coverage(catalogue, ours, catalogue.parents_words, pairs.target).found
    contained, containing = broad.most(1 - broad.found) < 0.2, narrow.most(1 - narrow.found) < 0.2
    heads = catalogue.heads[ours], catalogue.heads[theirs]
    same_head = (heads[0] >= 0) & (heads[1] >= 0) & (catalogue.likeness(*np.maximum(heads, 0)) > 0.8)
    qualified, is_property = contained & ~containing, catalogue.kinds[pairs.source] & int(Kind.PROPERTY) != 0
    defined = compared.in_definition(broad, pairs.source)
    return {
        "constant": np.ones(len(pairs), dtype=bool),
        "property": is_property,
        "meaning": compared.meaning,
        "letters": compared.letters,
        "all_names": compared.all_names,
        "broader_covered": broad.share,
        "broader_missing": np.minimum(broad.total(1 - broad.found), _MOST_MISSING),
        "shared_words": np.minimum(broad.total(broad.found**2), _MOST_MISSING),
        "narrower_covered": narrow.share,
        "alike": np.minimum(narrow.share, broad.share) ** 4,
        "qualified": qualified,
        "qualified_head": qualified & same_head,
        "qualified_head_of_property": qualified & same_head & is_property,
        "less_qualified": containing & ~contained,
        "same_head": same_head,
        "number_missing": broad.most(lexicon.is_enumerator[broad.stem] * (1 - broad.found)),
        "broad_synonym": containing & contained & _by_scope(lexicon.kind[ours], lexicon.kind[theirs]),
        "in_definition": broad.mean(defined) ** 2,
        "rest_in_definition": broad.mean(defined * (1 - broad.found)),
        "rest_in_parents": broad.mean(np.maximum(inherited - broad.found, 0)),
        "rest_in_its_parents": narrow.mean(np.maximum(in_children - narrow.found, 0)),
        "narrower_in_definition": narrow.mean(compared.in_definition(narrow, pairs.target)),
        "broader_list": _matching(catalogue, _LIST, pairs.target),
        "narrower_list": _matching(catalogue, _LIST, pairs.source),
        "remainder": _matching(catalogue, _REMAINDER, pairs.target),
    }


def vicinity_features(vicinity: Vicinity, ancestors: sparse.csr_array, pairs: Pairs) -> Features:
    """Measure what the labels around the two say.

    :param vicinity: The labels' vectors and neighbours.
    :param ancestors: From each node to those above it.
    :param pairs: Nodes, the narrower first.
    """
    catalogue, nearest, narrow, broad = vicinity.catalogue, vicinity.across, pairs.source, pairs.target
    size, is_source = len(catalogue.kinds), np.arange(len(catalogue.kinds)) < catalogue.lexicon.offset
    best, favourites = group_max(nearest.source, nearest.score, size), leading(nearest, 1)
    draws = np.log1p(np.bincount(favourites.target, minlength=size), dtype=np.float32)
    child, parent = (
        _nearest_linked(nearest, links, pairs) for links in (catalogue.parents, catalogue.parents.T.tocsr())
    )
    side = is_source[favourites.source].astype(np.int64)
    typical = group_sum(side, favourites.score, 2) / np.maximum(np.bincount(side, minlength=2), 1)
    return {
        "labels": _cosines(vicinity.labels, vicinity.labels, pairs),
        "family": _cosines(vicinity.labels, vicinity.families, pairs),
        "peers": _cosines(vicinity.peers, vicinity.labels, pairs),
        "peers_and_family": _cosines(vicinity.peers, vicinity.families, pairs),
        "like_children": _cosines(vicinity.labels, vicinity.children, pairs),
        "head_custom": _head_custom(catalogue, ancestors, nearest, pairs),
        "like_child": child,
        "like_parent": parent,
        "nearest": pairs.within(favourites),
        "nearest_is_child": (child == best[narrow]) & (child > 0),
        "draws": draws[broad],
        "draws_itself": draws[narrow],
        "same_subject": np.minimum(typical, _SAME_SUBJECT)[is_source[narrow].astype(int)].astype(np.float32)
        * 4,
    }


def hierarchy_features(catalogue: Catalogue, lineage: Lineage, pairs: Pairs, equivalent: Pairs) -> Features:
    """Measure what the hierarchies and the equivalences say.

    :param catalogue: The nodes.
    :param lineage: The hierarchies.
    :param pairs: Nodes, the narrower first.
    :param equivalent: Pairs of nodes in both orders, with their probabilities of being equivalent.
    """
    parents, size, narrow, broad = lineage.parents, lineage.parents.shape[0], pairs.source, pairs.target
    inherited, anchor = lineage.inherited.score_of(pairs), pairs.within(lineage.anchors)
    below_anchor = as_matrix(lineage.anchors, size)[narrow].multiply(lineage.ancestors[broad]).sum(axis=1) > 0
    children, is_root = np.bincount(parents.indices, minlength=size), np.diff(parents.indptr) == 0
    is_leaf, is_class = children[broad] == 0, catalogue.kinds[broad] & int(Kind.CLASS) != 0
    levelled = _in_classification(catalogue, lineage.ancestors, children == 0)
    return {
        "inherited": inherited > 0,
        "inherited_nearness": inherited,
        "anchor": anchor,
        "anchor_nearness": anchor * inherited,
        "below_anchor": below_anchor & (inherited == 0),
        "astray": ((inherited == 0) & ~below_anchor) * lineage.nearness[narrow],
        "partner_elsewhere": np.isin(broad, lineage.partners.source) & (inherited == 0) & ~is_root[narrow],
        "siblings": np.minimum(lineage.by_siblings.score_of(pairs), 1),
        "equivalent": equivalent.score_of(pairs),
        "equivalent_elsewhere": group_max(equivalent.source, equivalent.score, size)[narrow],
        "leaf": is_leaf,
        "leaf_of_classification": is_leaf & levelled[broad],
        "branch_of_classification": ~is_leaf & levelled[broad],
        "unplaced": is_root[narrow] & is_class,
        "unplaced_broader": is_leaf & is_root[broad] & is_class,
        "children": np.log1p(children[broad], dtype=np.float32),
        "own_children": np.log1p(children[narrow], dtype=np.float32),
    }


def _head_custom(catalogue: Catalogue, ancestors: sparse.csr_array, nearest: Pairs, pairs: Pairs) -> Floats:
    """How often other labels with the same head noun are nearest to something in the candidate's branches."""
    size, lexicon = len(catalogue.kinds), catalogue.lexicon
    lines = (ancestors + sparse.eye_array(size, dtype=np.float32)).sign().tocsr()
    votes = as_matrix(leading(nearest, _VOTES).with_score(1 / _VOTES), size) @ lines
    # The two sides count apart, and labels without a head have a number too.
    head = 2 * (catalogue.heads[catalogue.labels] + 1) + (np.arange(size) < lexicon.offset)
    voting = np.unique(nearest.source)
    by_head = sparse.csr_array((np.ones(len(voting)), (head[voting], voting)), (head.max() + 1, size))
    pair, branch = lines[pairs.target].nonzero()
    asker = pairs.source[pair]
    others = (by_head @ votes).sorted_indices()[head[asker], branch] - votes.sorted_indices()[asker, branch]
    share = np.sqrt(np.maximum(others, 0) / (by_head.sum(axis=1)[head[asker]] + 1))
    return group_sum(pair, share / np.bincount(pair)[pair], len(pairs))


def _in_classification(catalogue: Catalogue, ancestors: sparse.csr_array, is_leaf: Mask) -> Mask:
    """The classes of a hierarchy with fixed levels, which divides each class fully, down to its leaves."""
    depth, found = np.diff(ancestors.indptr), catalogue.kinds & int(Kind.CLASS) != 0
    for side in (slice(catalogue.lexicon.offset), slice(catalogue.lexicon.offset, None)):
        counts = np.bincount(depth[side][found[side] & is_leaf[side]], minlength=_LEAST_LEVELS)
        found[side] &= counts[_LEAST_LEVELS - 1 :].max() >= max(_AT_ONE_LEVEL * counts.sum(), _LEAST_LEAVES)
    return np.asarray(found)


def _cosines(first: Floats, second: Floats, pairs: Pairs) -> Floats:
    return paired_dot(np.vstack([first, second]), pairs.source, pairs.target + len(first))


def _nearest_linked(nearest: Pairs, links: sparse.csr_array, pairs: Pairs) -> Floats:
    """For each pair, the cosine of its first node's nearest neighbour that links to its second."""
    nearest = nearest.where(np.isin(nearest.source, pairs.source))
    owner, linked = links[nearest.target].nonzero()
    return Pairs.of(nearest.source[owner], linked, nearest.score[owner]).score_of(pairs)


def _by_scope(ours: Ints, theirs: Ints) -> Mask:
    return np.asarray((ours == NameKind.BROAD) | (theirs == NameKind.NARROW))


def _matching(catalogue: Catalogue, pattern: re.Pattern[str], nodes: Ints) -> Mask:
    distinct, inverse = np.unique(catalogue.labels[nodes], return_inverse=True)
    return np.array(
        [bool(pattern.search(catalogue.lexicon.text[name])) for name in distinct.tolist()], dtype=bool
    )[inverse]
