"""The values of both ontologies' records, as one table.

A *node* is a source entity, or a target entity plus `offset`. A *field* is the way from a record to a value
in one ontology: its name, a property, or a path of properties through other nodes.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, expand, join, numbered, pack, rank_in_group, unpack
from matcher.instances.literals import Value, read_value
from matcher.instances.serials import are_uninformative
from matcher.instances.walking import Reached, walk
from matcher.lexicon.names import Name
from matcher.lexicon.words import readable
from matcher.ontology.model import NameKind, Ontology, local_name
from matcher.ontology.triples import text_of
from matcher.ontology.values import Statements

NAME = "name"
_MOST_PER_FIELD = 12  # values of one record
_MOST_FACTS = 80  # of one record
_LESSER_NAME = 0.6  # The weight of a synonym, where a label has 1.
_WORDY = re.compile(r"(?=.*[^\W\d]{3})(?!.*(?:\d{5}|\d[a-f]+\d))")
_PLACEHOLDERS = frozenset(("", "na", "null", "none", "unknown", "nan", "undefined"))


class Side(NamedTuple):
    """One ontology, as the matching of records needs it."""

    ontology: Ontology
    statements: Statements
    names: list[Name]
    records: Mask
    """Which entities are records."""

    @property
    def is_record(self) -> Mask:
        """Which terms are records."""
        return np.append(self.records, False)[self.statements.entity]

    @property
    def other_names(self) -> list[Name]:
        """The names of the entities that are no records."""
        is_record = self.records.tolist()
        return [name for name in self.names if not is_record[name.entity]]


class Field(NamedTuple):
    """The way from a record to some of its values."""

    steps: tuple[str, ...]
    """What the ontology calls each property, with `^` before one that is followed backwards."""
    is_borrowed: bool
    """Whether it ends at the name of another entity."""


@dataclass(frozen=True, eq=False)
class Facts:
    """One entry for each record, field and value, sorted in that order."""

    offset: int
    size: int
    node: Ints
    field: Ints
    value: Ints
    weight: Floats
    """1 for a value of the record's own, and less for one that is further away."""
    fields: list[Field]
    """The source's, and then the target's. Each side's first is its records' own names."""
    first_target_field: int
    values: list[Value]

    @cached_property
    def is_name(self) -> Mask:
        """The facts that are a record's own names."""
        return np.isin(self.field, (0, self.first_target_field))

    @cached_property
    def starts(self) -> Ints:
        """Where each node's facts begin."""
        return np.searchsorted(self.node, np.arange(self.size + 1))

    @cached_property
    def key(self) -> Ints:
        """For each value, a number that equal values share."""
        return numbered(value.key for value in self.values)[0]

    @cached_property
    def sort(self) -> Ints:
        """Each value's `Sort`."""
        return np.fromiter((value.sort for value in self.values), np.int64, len(self.values))

    def of(self, nodes: Ints) -> tuple[Ints, Ints]:
        """For each fact of each of some nodes, the node's position and the fact.

        :param nodes: Any, with repeats.
        """
        return expand(self.starts[nodes], self.starts[nodes + 1] - self.starts[nodes])


def gather_facts(source: Side, target: Side) -> Facts:
    """Collect what describes each record.

    :param source: One ontology.
    :param target: The other.
    """
    shared = _outside_iris(source) & _outside_iris(target)
    left, right = _stated(source, shared), _stated(target, shared)
    text, texts = numbered(left.texts + right.texts)
    read = list(map(read_value, texts))
    values = sorted(set(read))
    place = {value: number for number, value in enumerate(values)}
    value = np.fromiter(map(place.__getitem__, read), np.int64, len(read))[text]
    value = value[np.concatenate([left.text, right.text + len(left.texts)])]
    node = np.concatenate([left.entity, right.entity + len(source.ontology)])
    field = np.concatenate([left.field, right.field + len(left.fields)])
    weight = np.concatenate([left.weight, right.weight])
    is_name = np.isin(field, (0, len(left.fields)))
    is_void = np.array([each.key in _PLACEHOLDERS for each in values], dtype=bool)
    kept = np.flatnonzero(~is_void[value] | is_name & np.array([bool(v.key) for v in values], bool)[value])
    kept = kept[np.lexsort((pack(field, value)[kept], -weight[kept], ~is_name[kept], node[kept]))]
    # A record's value counts once: as a name if it is one, and else where it is nearest.
    kept = kept[np.sort(np.unique(pack(node, value)[kept], return_index=True)[1])]
    kept = kept[is_name[kept] | ~are_uninformative(node[kept], field[kept], value[kept], values)]
    kept = kept[rank_in_group(pack(node, field)[kept], weight[kept]) < _MOST_PER_FIELD]
    kept = kept[rank_in_group(node[kept], (weight + is_name)[kept]) < _MOST_FACTS]
    kept = kept[np.lexsort((value[kept], pack(node, field)[kept]))]
    return Facts(
        offset=len(source.ontology),
        size=len(source.ontology) + len(target.ontology),
        node=node[kept],
        field=field[kept],
        value=value[kept],
        weight=weight[kept],
        fields=left.fields + right.fields,
        first_target_field=len(left.fields),
        values=values,
    )


class _Stated(NamedTuple):
    entity: Ints
    field: Ints
    text: Ints
    weight: Floats
    fields: list[Field]
    texts: list[str]


def _outside(side: Side) -> Mask:
    """The terms that are only pointed at."""
    statements = side.statements
    described = np.bincount(statements.subject, minlength=len(statements.terms)) > 0
    return np.asarray(~described & ~statements.is_literal & (statements.entity < 0))


def _outside_iris(side: Side) -> set[str]:
    terms = side.statements.terms
    return {terms[term] for term in np.flatnonzero(_outside(side)).tolist() if terms[term][:2] != "_:"}


def _stated(side: Side, shared: set[str]) -> _Stated:
    statements = side.statements
    named = np.fromiter((name.entity for name in side.names), np.int64, len(side.names))
    kind = np.fromiter((name.kind for name in side.names), np.int64, len(side.names))
    reached = walk(statements, side.is_record, np.isin(statements.entity, named), main_types(statements))

    at_name, name = join(statements.entity[reached.node], named)
    useful = (reached.path[at_name] == 0) | (kind[name] == NameKind.LABEL)
    at_name, name = at_name[useful], name[useful]
    rows = np.flatnonzero((statements.is_literal | _outside(side))[statements.value])
    at_value, row = join(np.where(reached.is_open, reached.node, -1), statements.subject[rows])
    terms, term = np.unique(statements.value[rows[row]], return_inverse=True)
    names, name_text = np.unique(name, return_inverse=True)

    at = np.concatenate([at_name, at_value])
    ends = np.concatenate([np.zeros_like(at_name), statements.predicate[rows[row]] + 1])
    ways, field = np.unique(np.append(pack(reached.path[at], ends), 0), return_inverse=True)
    trust = np.concatenate([np.where(kind[name] == NameKind.LABEL, 1, _LESSER_NAME), np.ones(len(row))])
    return _Stated(
        entity=statements.entity[reached.record[at]],
        field=field[:-1],
        text=np.concatenate([name_text, term + len(names)]),
        weight=(reached.weight[at] * trust).astype(np.float32),
        fields=_fields(side, reached, ways),
        texts=[side.names[each].text for each in names.tolist()]
        + [_text(statements.terms[each], shared) for each in terms.tolist()],
    )


def main_types(statements: Statements) -> Ints:
    """Give each term its type with the most members, or -1.

    :param statements: One ontology's.
    """
    members, types = statements.typing.T
    used, place, sizes = np.unique(types, return_inverse=True, return_counts=True)
    spelling = np.argsort(np.argsort([statements.terms[term] for term in used.tolist()]))
    order = np.lexsort((spelling[place], -sizes[place]))
    typed, first = np.unique(members[order], return_index=True)
    main = np.full(len(statements.terms), -1)
    main[typed] = types[order][first]
    return main


def _text(term: str, shared: set[str]) -> str:
    """A literal's text; or an IRI's last part, if that is in words or both ontologies have the IRI."""
    if term[:1] == '"':
        return text_of(term)
    if term[:2] == "_:":
        return ""
    end = readable(local_name(term.removesuffix("#id").removesuffix("#this")))
    return end if term in shared or _WORDY.match(end) else ""


def _fields(side: Side, reached: Reached, ways: Ints) -> list[Field]:
    titles = property_titles(side.ontology, side.statements.predicates)
    fields = []
    for path, end in np.column_stack(unpack(ways)).tolist():
        steps = ["^" * (step % 2) + titles[step // 2] for step in reached.paths[path]]
        fields.append(Field((*steps, titles[end - 1] if end else NAME), is_borrowed=bool(steps) and not end))
    return fields


def property_titles(ontology: Ontology, iris: Sequence[str]) -> list[str]:
    """Give what an ontology calls some properties or types, in lower case.

    :param ontology: It need not declare them.
    :param iris: Theirs.
    """
    labels = (
        ontology.label(ontology.index[iri]) if iri in ontology.index else local_name(iri) for iri in iris
    )
    return [readable(label).casefold() for label in labels]
