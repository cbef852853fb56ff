"""A matching task: two ontologies, and the stages' shared work on them, each done once and on demand."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from matcher.alignment.alignment import named_alignment
from matcher.core.arrays import Ints
from matcher.core.pairs import Pairs
from matcher.embedding.encoder import ENGLISH, MULTILINGUAL, Encoder, default_encoder, named_encoder
from matcher.embedding.vectors import Vectors
from matcher.instances.choosing import choose_records
from matcher.lexicon.building import build_lexicon
from matcher.lexicon.compounds import with_split_compounds
from matcher.lexicon.contenders import Contenders, contenders
from matcher.lexicon.equal import SharedNames, shared_names
from matcher.lexicon.index import Lexicon
from matcher.lexicon.kinds import comparable_kinds
from matcher.lexicon.languages import Language, task_language
from matcher.lexicon.names import Name
from matcher.lexicon.search import search
from matcher.ontology.loading import Source, load
from matcher.ontology.model import Kind, Ontology
from matcher.ontology.naming import meant_by
from matcher.ontology.taxonomy import Taxonomy
from matcher.settings.match import Settings
from matcher.task.disjoint import AUTO, read_disjoint
from matcher.task.graph import Graph, build_graph
from matcher.task.known import KnownMappings, known_mappings
from matcher.task.records import Records
from matcher.task.scope import Scope, chosen_entities

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Task:
    """Two ontologies to align. A *node* is a source entity, or a target entity plus the source's size."""

    source: Ontology
    target: Ontology
    settings: Settings = field(default_factory=Settings)

    def __getstate__(self) -> dict[str, object]:
        """The fields alone: what is cached is large, and holds the encoder, which cannot be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def nodes(self, pairs: Pairs) -> Ints:
        """The pairs' source nodes (row 0) and target nodes (row 1).

        :param pairs: Pairs of this task's entities.
        """
        return np.array([pairs.source, pairs.target + len(self.source)])

    def clusters(self, pairs: Pairs) -> Ints:
        """A number for each node, shared by the nodes that some pairs join.

        :param pairs: Pairs of this task's entities.
        """
        size = len(self.source) + len(self.target)
        joins = sparse.csr_array((np.ones(len(pairs)), self.nodes(pairs)), (size, size))
        return np.asarray(connected_components(joins, directed=False)[1], dtype=np.int64)

    @cached_property
    def graph(self) -> Graph:
        """The links among the nodes."""
        return build_graph(self.source, self.target)

    @cached_property
    def scope(self) -> Scope:
        """The entities that may be mapped."""
        settings = self.settings
        return Scope(
            chosen_entities(self.source, settings.source_prefix, settings.source_branch, "source"),
            chosen_entities(self.target, settings.target_prefix, settings.target_branch, "target"),
        )

    @cached_property
    def contenders(self) -> tuple[Contenders, Contenders]:
        """Each side's names, and its entities that are left out."""
        return contenders(self.source, self.target)

    @cached_property
    def names(self) -> tuple[list[Name], list[Name]]:
        """The source's and the target's, without those of records. An entity may have none."""
        if not self.records:
            return self.contenders[0].names, self.contenders[1].names
        return self.records.source.other_names, self.records.target.other_names

    @cached_property
    def records(self) -> Records | None:
        """The individuals that are matched by their values and neighbours, if both sides have any."""
        if not self.settings.preset.weighs_evidence:
            return None
        sides = choose_records((self.source, self.target), self.contenders, self.kinds)
        return Records(*sides, self.kinds, self.known) if sides else None

    @cached_property
    def language(self) -> Language:
        """The language that both ontologies have names in, if there is one."""
        return task_language(*self.names)

    @cached_property
    def kinds(self) -> Ints:
        """The kinds as which each node is compared, which may be more than its ontology gives it."""
        both = {"classes", "individuals"} <= set(self.settings.entities)
        names = [side.names for side in self.contenders]
        return comparable_kinds(self.source, self.target, names, by_type=both)

    @cached_property
    def background(self) -> list[Ontology]:
        """The mediating ontologies."""
        return [read_ontology(path, self.settings) for path in self.settings.background]

    @cached_property
    def lexicon(self) -> Lexicon:
        """Both sides' names, over one vocabulary."""
        source, target = self.names if self.language.code == "en" else map(with_split_compounds, self.names)
        return build_lexicon(source, target, len(self.source), len(self.kinds), self.language.code)

    @property
    def encoder(self) -> Encoder | None:
        """The pretrained model for this task, unless it cannot be had."""
        if self.settings.encoder:
            return named_encoder(self.settings.encoder)
        return default_encoder(MULTILINGUAL if self.language.multilingual else ENGLISH)

    @cached_property
    def vectors(self) -> Vectors:
        """The untrained vectors of the stems and the names."""
        return Vectors(
            self.lexicon, self.encoder, by_words=not (self.language.multilingual or self.settings.encoder)
        )

    @cached_property
    def shared_names(self) -> SharedNames:
        """The names that both sides have."""
        # What one vocabulary has as a concept, an ontology may have as an individual.
        kinds = np.where(self.kinds & int(Kind.CONCEPT), self.kinds | int(Kind.INDIVIDUAL), self.kinds)
        return shared_names(self.lexicon, kinds)

    @cached_property
    def candidates(self) -> Pairs:
        """The pairs worth a closer look, scored by the cosine of their nearest names."""
        found = search(self.lexicon, self.vectors.bags, self.kinds, self.scope.nodes, self.shared_names.pairs)
        found = Pairs.union(found, self.shared_names.pairs.with_score(1))
        return found if self.scope.is_whole else self.scope.with_context(found, self.shared_names.decisive)

    @cached_property
    def known(self) -> KnownMappings:
        """What the input alignments say. The slow part learns from it; a decision may be given more."""
        given = [named_alignment(each, "input_alignment") for each in self.settings.input_alignments]
        return known_mappings(given, self.source, self.target)

    @cached_property
    def disjoint(self) -> Pairs:
        """The pairs of classes whose branches the user's file of constraints keeps apart."""
        given = self.settings.disjoint
        return (
            Pairs.of() if given is None or given == AUTO else read_disjoint(given, self.source, self.target)
        )

    @cached_property
    def taxonomies(self) -> tuple[Taxonomy, Taxonomy]:
        """The subsumptions that the constraints and the published method go by."""
        return _taxonomy(self.source, self.settings), _taxonomy(self.target, self.settings)


def _taxonomy(ontology: Ontology, settings: Settings) -> Taxonomy:
    members = ontology.types[~ontology.having(Kind.CLASS)[ontology.types[:, 0]]]
    edges = [ontology.parents, ontology.broader, members]
    if settings.paper.reasoner == "hermit":
        from matcher.ontology.reasoning import entailed_parents

        edges.append(entailed_parents(ontology, settings.paper.reasoner_timeout, settings.java_memory))
    return Taxonomy(len(ontology), np.concatenate(edges))


def open_task(source: Source, target: Source, settings: Settings) -> Task:
    """Read every input of a match.

    :param source: The first ontology.
    :param target: The second.
    :param settings: The user's choices.
    """
    task = Task(read_ontology(source, settings), read_ontology(target, settings), settings)
    # Wrong input must stop the run before the long work.
    task.scope, task.known, task.disjoint, task.background  # noqa: B018
    for given in (*settings.label_properties, *settings.synonym_properties):
        if not any(meant_by([given], side.triples) for side in (task.source, task.target, *task.background)):
            log.warning("neither ontology uses the property %s; check its spelling", given)
    return task


def read_ontology(source: Source, settings: Settings) -> Ontology:
    """Read one ontology.

    :param source: Its file, or the ontology itself.
    :param settings: They say where names and imports come from.
    """
    ontology = load(
        source,
        labels=settings.label_properties,
        synonyms=settings.synonym_properties,
        imports=settings.imports,
    )
    log.info("read %s: %d entities", ontology.name, len(ontology))
    return ontology
