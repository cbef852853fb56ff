"""The evidence that a candidate is an entity's nearest broader one."""

import re

import numpy as np
from scipy import sparse

from matcher.comparison.leftovers import Leftovers
from matcher.core.arrays import Floats, Ints, Mask, group_max, group_sum, paired_dot
from matcher.core.pairs import Pairs
from matcher.lexicon.english.relations import NEGATIONS
from matcher.lexicon.words import tokens
from matcher.lookup.catalogue import Catalogue
from matcher.lookup.choice import LEAD, Features
from matcher.lookup.comparing import Comparison, Coverage
from matcher.ontology.model import Kind, NameKind
from matcher.relations.lineage import Lineage, as_matrix, leading
from matcher.relations.vicinity import Vicinity

_MOST_NAMES = 3  # of an entity
_MOST_SHARED = 3  # About as many rare words.
_SAME_SUBJECT = 0.6  # the mean cosine of the nearest labels; a higher one says no more
_SUBJECT_SCALE = 4  # So that the fit does not shrink the weight of a value that varies so little.
_LEAST_LEVELS, _LEAST_LEAVES, _AT_ONE_LEVEL = 3, 20, 0.95  # for a hierarchy to be a classification
MODIFIER = "modifier"
"""What is measured, but not weighed: that the candidate's name only qualifies another noun."""
_HEADINGS = {
    "how often such an entity has a broader one": "constant property same_subject",
    "nearness of the names": "meaning nearest",
    "words in common": "broader_covered narrower_covered shared_words less_qualified",
    "the same head noun": "qualified_head above_qualified_head",
    "a broad or narrow synonym": "broad_synonym",
    "its definition and its parents' names": "rest_in_definition rest_in_parents",
    "likeness to the broader one's family": "head_custom like_children like_parent nearest_is_child",
    "mapped ancestors and siblings": "anchor below_anchor partner_elsewhere siblings",
    "the chance of an equivalent instead": "equivalent equivalent_elsewhere",
    "how general the broader one is": (
        "leaf_of_classification branch_of_classification unplaced_broader children broader_list"
    ),
    "lead over other broader ones": LEAD,
}
_FOUND = 0.8  # the likeness from which one word counts as another
_VOTES = 2  # nearest nodes of each label
_LIST = re.compile(r",| and | or |;|/")
_TURNING_WORDS = frozenset(("of", "by", "type"))
_NEGATED = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))})[ -]+(\w+)")


def heading_of(key: str) -> str:
    """Give what explanations call the kind of evidence that a feature belongs to.

    :param key: The feature's.
    """
    return next(heading for heading, keys in _HEADINGS.items() if key in keys.split())


def name_features(catalogue: Catalogue, pairs: Pairs) -> Features:
    """Measure what the names and definitions say, which no mapping changes.

    :param catalogue: Both sides' names.
    :param pairs: Nodes, the narrower first.
    """
    lexicon, compared = catalogue.lexicon, Comparison(catalogue, pairs, _MOST_NAMES)
    ours, theirs = compared.names
    narrow, broad = compared.cover(ours, theirs), compared.cover(theirs, ours)
    inherited = Coverage(catalogue, theirs, catalogue.parents_words, pairs.source).found
    contained, containing = (side.most(1 - side.found) < 1 - _FOUND for side in (broad, narrow))
    heads = lexicon.head[np.array([ours, theirs])]
    same_head = (heads >= 0).all(axis=0) & (catalogue.likeness(*np.maximum(heads, 0)) > _FOUND)
    is_list = _matching(catalogue, _LIST, pairs.target)
    other_head = contained & ~containing & ~same_head & (heads >= 0).all(axis=0)
    return {
        "constant": np.ones(len(pairs), dtype=bool),
        "property": catalogue.kinds[pairs.source] & int(Kind.PROPERTY) != 0,
        "meaning": compared.meaning,
        "broader_covered": broad.share,
        "shared_words": np.minimum(broad.total(broad.found**2), _MOST_SHARED),
        "narrower_covered": narrow.share,
        "qualified_head": contained & ~containing & same_head,
        MODIFIER: (other_head | _end_differently(catalogue, ours, theirs)) & lexicon.is_english,
        "less_qualified": containing & ~contained & ~is_list,
        "broad_synonym": containing & contained & _by_scope(lexicon.kind[ours], lexicon.kind[theirs]),
        "rest_in_definition": broad.mean(compared.in_definition(broad, pairs.source) * (1 - broad.found)),
        "rest_in_parents": broad.mean(np.maximum(inherited - broad.found, 0)),
        "broader_list": is_list,
    }


def ruled_out(catalogue: Catalogue, pairs: Pairs) -> Mask:
    """Mark the pairs whose labels forbid a subsumption, however near they are.

    `acute pancreatitis` is no `chronic pancreatitis`, and `non-alcoholic beer` no `alcoholic beer`.

    :param catalogue: Both sides' names.
    :param pairs: Nodes, the narrower first.
    """
    lexicon, labels = catalogue.lexicon, catalogue.labels[np.array([pairs.source, pairs.target])]
    leftovers = Leftovers(lexicon, labels)
    first, second = leftovers.swapped_stems
    differ = (
        catalogue.aligner.contrasting(first, second) | lexicon.is_number[first] & lexicon.is_number[second]
    )
    # In a longer difference the two words may qualify different things.
    found = (leftovers.highest(leftovers.best_swap(differ))[1] > 0) & (leftovers.counts[1] == 1)
    for pair in np.flatnonzero(leftovers.total(lexicon.marked(NEGATIONS)[leftovers.stem])[0]).tolist():
        narrow, broad = (lexicon.text[label].lower() for label in labels[:, pair])
        found[pair] |= leftovers.counts[1, pair] == 0 and not set(tokens(broad)).isdisjoint(
            _NEGATED.findall(narrow)
        )
    return np.asarray(found)


def plausible(features: Features) -> Mask:
    """Mark the candidates for which there is more to say than that their names are near.

    A `cheese knife` is no `cheese`, and any two properties of one class are alike.

    :param features: All of them.
    """
    stated = (features["anchor"] > 0) | (features["broad_synonym"] > 0)
    named = (features["broader_covered"] > _FOUND) | (features["below_anchor"] > 0)
    return np.asarray(stated | (features[MODIFIER] == 0) & ((features["property"] == 0) | named))


def vicinity_features(vicinity: Vicinity, ancestors: sparse.csr_array, pairs: Pairs) -> Features:
    """Measure what the labels around the two say.

    :param vicinity: The labels' vectors and neighbours.
    :param ancestors: From each node to those above it.
    :param pairs: Nodes, the narrower first.
    """
    catalogue, nearest, narrow, broad = vicinity.catalogue, vicinity.across, pairs.source, pairs.target
    size, is_source = len(catalogue.kinds), np.arange(len(catalogue.kinds)) < catalogue.lexicon.offset
    best, favourites = group_max(nearest.source, nearest.score, size), leading(nearest, 1)
    child, parent = (
        _nearest_linked(nearest, links, pairs) for links in (catalogue.parents, catalogue.parents.T.tocsr())
    )
    side = is_source[favourites.source].astype(np.int64)
    typical = group_sum(side, favourites.score, 2) / np.maximum(np.bincount(side, minlength=2), 1)
    sameness = np.minimum(typical, _SAME_SUBJECT) * _SUBJECT_SCALE
    return {
        "like_children": paired_dot(np.vstack([vicinity.labels, vicinity.children]), narrow, broad + size),
        "head_custom": _head_custom(catalogue, ancestors, nearest, pairs),
        "like_parent": parent,
        "nearest": pairs.within(favourites),
        "nearest_is_child": (child == best[narrow]) & (child > 0),
        "same_subject": sameness[is_source[narrow].astype(int)].astype(np.float32),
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
        "anchor": anchor,
        "below_anchor": below_anchor & (inherited == 0),
        "partner_elsewhere": np.isin(broad, lineage.partners.source) & (inherited == 0) & ~is_root[narrow],
        "siblings": np.minimum(lineage.by_siblings.score_of(pairs), 1),
        "equivalent": equivalent.score_of(pairs),
        "equivalent_elsewhere": group_max(equivalent.source, equivalent.score, size)[narrow],
        "leaf_of_classification": is_leaf & levelled[broad],
        "branch_of_classification": ~is_leaf & levelled[broad],
        "unplaced_broader": is_leaf & is_root[broad] & is_class,
        "children": np.log1p(children[broad], dtype=np.float32),
    }


def _head_custom(catalogue: Catalogue, ancestors: sparse.csr_array, nearest: Pairs, pairs: Pairs) -> Floats:
    """How often other labels with the same head noun are nearest to something in the candidate's branches."""
    size, lexicon = len(catalogue.kinds), catalogue.lexicon
    lines = (ancestors + sparse.eye_array(size, dtype=np.float32)).sign().tocsr()
    votes = as_matrix(leading(nearest, _VOTES).with_score(1 / _VOTES), size) @ lines
    # The two sides count apart, and labels without a head have a number too.
    head = 2 * (lexicon.head[catalogue.labels] + 1) + (np.arange(size) < lexicon.offset)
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


def _nearest_linked(nearest: Pairs, links: sparse.csr_array, pairs: Pairs) -> Floats:
    """For each pair, the cosine of its first node's nearest neighbour that links to its second."""
    nearest = nearest.where(np.isin(nearest.source, pairs.source))
    owner, linked = links[nearest.target].nonzero()
    return Pairs.of(nearest.source[owner], linked, nearest.score[owner]).score_of(pairs)


def _end_differently(catalogue: Catalogue, ours: Ints, theirs: Ints) -> Mask:
    """Whether one name ends in a word that turns its sense: `part of` is no `part`, nor is `part type`."""
    distinct, inverse = np.unique(np.append(ours, theirs), return_inverse=True)
    last = ("".join(tokens(catalogue.lexicon.text[name])[-1:]) for name in distinct.tolist())
    endings = np.array([word if word in _TURNING_WORDS else "" for word in last])[inverse]
    return np.asarray(endings[: len(ours)] != endings[len(ours) :])


def _by_scope(ours: Ints, theirs: Ints) -> Mask:
    return np.asarray((ours == NameKind.BROAD) | (theirs == NameKind.NARROW))


def _matching(catalogue: Catalogue, pattern: re.Pattern[str], nodes: Ints) -> Mask:
    distinct, inverse = np.unique(catalogue.labels[nodes], return_inverse=True)
    return np.array(
        [bool(pattern.search(catalogue.lexicon.text[name])) for name in distinct.tolist()], dtype=bool
    )[inverse]
