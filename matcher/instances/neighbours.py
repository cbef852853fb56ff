"""Records whose neighbours match each other."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, join, pack, paired_sparse_dot, unpack
from matcher.core.pairs import Pairs
from matcher.instances.counterparts import Counterparts, counterparts
from matcher.instances.facts import Side
from matcher.instances.likelihood import lack_of_neighbours

_UNSEEN = 0.3  # So that one shared neighbour is not a perfect agreement.
_LEAST_SUPPORT = 1.2  # links; one is not enough to pair two relations
_MOST_RELATIONS = 9  # pairs of relations between two pairs of records


@dataclass(frozen=True, eq=False)
class Links:
    """The links among each ontology's records, once in each direction."""

    offset: int
    size: int
    node: Ints
    relation: Ints
    """Twice the predicate's number, plus 1 against the arrow. The target's follow the source's."""
    neighbour: Ints
    relations: int


def read_links(source: Side, target: Side) -> Links:
    """Collect the links.

    :param source: One ontology.
    :param target: The other.
    """
    rows, nodes, predicates = [], 0, 0
    for side in (source, target):
        said, is_record = side.statements, side.is_record
        linked = is_record[said.subject] & is_record[said.value] & (said.subject != said.value)
        tail, head = said.entity[said.subject[linked]] + nodes, said.entity[said.value[linked]] + nodes
        relation = 2 * (said.predicate[linked] + predicates)
        rows += [np.array([tail, relation, head]), np.array([head, relation + 1, tail])]
        nodes, predicates = nodes + len(side.ontology), predicates + len(said.predicates)
    node, relation, neighbour = np.concatenate(rows, axis=1)
    return Links(len(source.ontology), nodes, node, relation, neighbour, 2 * predicates)


def align_relations(links: Links, matches: Pairs) -> Counterparts:
    """Pair the relations that join the same two matches.

    :param links: The links among the records.
    :param matches: One for each record, with their probabilities.
    """
    match = _match_of(links, matches)
    both = (match[links.node] >= 0) & (match[links.neighbour] >= 0)
    ours, theirs = (
        np.flatnonzero(both & side) for side in (links.node < links.offset, links.node >= links.offset)
    )
    ends = pack(match[links.node].clip(0), match[links.neighbour].clip(0))
    one, other = join(ends[ours], ends[theirs], _MOST_RELATIONS)
    ours, theirs = ours[one], theirs[other]
    weight = matches.score[match[links.node[ours]]] * matches.score[match[links.neighbour[ours]]]
    return counterparts(links.relation[ours], links.relation[theirs], weight, _LEAST_SUPPORT)


def _match_of(links: Links, matches: Pairs) -> Ints:
    match = np.full(links.size, -1)
    match[matches.source] = match[matches.target + links.offset] = np.arange(len(matches))
    return match


def neighbourhoods(links: Links, matches: Pairs, relations: Counterparts | None = None) -> sparse.csr_array:
    """Give nodes by the matches among their neighbours, each weighing less the more records it is next to.

    :param links: The links among the records.
    :param matches: One for each record, with their probabilities.
    :param relations: If given, a column is a match together with a group of relations that lead to it.
    """
    match = _match_of(links, matches)[links.neighbour]
    group = np.zeros(links.relations, dtype=np.int64)
    if relations is not None:
        group -= 1
        group[relations.left] = group[relations.right] = relations.group
    used = (match >= 0) & (group[links.relation] >= 0)
    keys, column = np.unique(pack(match[used], group[links.relation[used]]), return_inverse=True)
    ones = np.ones(len(column), dtype=np.float32)
    around = sparse.csr_array((ones, (links.node[used], column)), (links.size, len(keys))).sign()
    crowd = np.bincount(around.indices, minlength=len(keys)).clip(2)
    # Like a rare word, a neighbour of few records tells more. A neighbour of one on each side weighs 1.
    weight = matches.score[unpack(keys)[0]] / np.log2(crowd)
    around.data = np.sqrt(weight, dtype=np.float32)[around.indices]
    return around


def overlap(around: sparse.csr_array, nodes: Ints) -> tuple[Floats, Floats, Floats]:
    """For each pair, the weight of the shared neighbours; their cosine; and the least weight left unshared.

    :param around: What `neighbourhoods` gave.
    :param nodes: The pairs' source nodes (row 0) and target nodes (row 1).
    """
    amounts = around.power(2).sum(axis=1).astype(np.float32)[nodes]
    both = amounts.min(axis=0) > 0
    shared = np.zeros(len(both), dtype=np.float32)
    shared[both] = paired_sparse_dot(around, *nodes[:, both])
    cosine = shared / np.sqrt((amounts + _UNSEEN).prod(axis=0))
    return shared, cosine, np.maximum(amounts.min(axis=0) - shared, 0)


def neighbour_features(
    links: Links, matches: Pairs, nodes: Ints, weights: tuple[Floats, Floats]
) -> dict[str, Floats]:
    """Compare the candidates' neighbours: all of them, and those that corresponding relations lead to.

    :param links: The links among the records.
    :param matches: One for each record, with their probabilities.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    :param weights: How far each candidate counts as a match, and how far as a decoy.
    """
    shared, cosine, unshared = overlap(neighbourhoods(links, matches), nodes)
    relations = align_relations(links, matches)
    related, related_cosine, _ = overlap(neighbourhoods(links, matches, relations), nodes)
    return {
        "neighbours_shared": np.log1p(shared),
        "neighbours_cosine": cosine,
        "neighbours_differ": lack_of_neighbours(shared, unshared, weights),
        "relations_shared": np.log1p(related),
        "relations_cosine": related_cosine,
    }
