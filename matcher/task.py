"""A matching task: two ontologies, and the stages' shared work on them, each done once and on demand."""

from __future__ import annotations

from dataclasses import dataclass, field

from matcher.ontology.model import Ontology
from matcher.settings import Settings


@dataclass(eq=False)
class Task:
    source: Ontology
    target: Ontology
    settings: Settings = field(default_factory=Settings)
