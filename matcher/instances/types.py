"""Whether two records are the same sort of thing."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from matcher.core.arrays import Floats, Ints, Mask, group_sum, numbered, pack, paired_sparse_dot
from matcher.instances.facts import Side, main_types, property_titles

_UNSEEN = 2  # matches that every type is taken to have
_USUAL, _WHEN_TOLD_APART = 0.75, 0.05  # the share of those that have the other record's type
_LEAST_SHARE = 0.01


@dataclass(frozen=True, eq=False)
class Types:
    """The types of the records and of the candidates."""

    main: Ints
    """For each node, its commonest type. Each ontology's have numbers of their own, and so has "none"."""
    commonness: Floats
    """For each of those types, the share of its ontology's records that have it."""
    namesakes: Mask
    """The candidates whose records have types of one name."""
    told_apart: Mask
    """The others, where each ontology has a type named like one of the other's record."""


def read_types(source: Side, target: Side, nodes: Ints) -> Types:
    """Read the types, declared or not.

    :param source: One ontology.
    :param target: The other.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    """
    mains, members, titles, size = [], [], list[str](), 0
    for number, side in enumerate((source, target)):
        said, is_record = side.statements, side.is_record
        main = np.full(len(side.ontology), -1)
        main[said.entity[is_record]] = main_types(said)[is_record]
        mains.append(2 * main + number)
        member, kind = said.typing[is_record[said.typing[:, 0]]].T
        used, place = np.unique(kind, return_inverse=True)
        members.append(np.array([said.entity[member] + size, place + len(titles)]))
        titles += property_titles(side.ontology, [said.terms[term] for term in used.tolist()])
        size += len(side.ontology)
    title, distinct = numbered(titles)
    node, kind = np.concatenate(members, axis=1)
    typing = sparse.csr_array((np.ones(len(node), np.float32), (node, title[kind])), (size, len(distinct)))
    offset = len(source.ontology)
    on_both = typing[:offset].sum(axis=0) * typing[offset:].sum(axis=0) > 0
    namesakes = paired_sparse_dot(typing, *nodes) > 0
    told_apart = (typing @ on_both > 0)[nodes].all(axis=0) & ~namesakes
    main = np.unique(np.concatenate(mains), return_inverse=True)[1]
    shares = np.concatenate([side.records / side.records.sum() for side in (source, target)])
    return Types(main, group_sum(main, shares, 0), namesakes, told_apart)


def type_features(types: Types, nodes: Ints, probability: Floats) -> dict[str, Floats]:
    """Say how rarely the other matches of each record's type have the other's type, as negative logarithms.

    :param types: The records' types.
    :param nodes: The candidates' source nodes (row 0) and target nodes (row 1).
    :param probability: That of each candidate.
    """
    left, right = types.main[nodes]
    both = np.unique(pack(left, right), return_inverse=True)[1]
    together, *apiece = (np.bincount(key, probability)[key] - probability for key in (both, left, right))
    expected = _UNSEEN * np.where(types.told_apart, _WHEN_TOLD_APART, _USUAL)
    shares = (together + expected) / (np.array(apiece) + _UNSEEN)
    # A broad type goes with many narrow ones, each as often as it has members.
    lifts = shares / types.commonness[np.array([right, left])]
    for_both, for_one = (
        -np.log(np.clip([shares.max(axis=0), lifts.min(axis=0)], _LEAST_SHARE, 1)) * ~types.namesakes
    )
    return {"types_clash": for_both, "types_clash_for_one": for_one}
