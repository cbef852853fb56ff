"""The methods: presets of the same stages."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Method:
    """All that the stages need to know about one method."""

    scoring: str
    """Its `Scoring` class, as `module:name`. Only the chosen one is imported, since some load torch."""
    needs_torch: bool = False
    """Whether it needs the extra `torch`."""
    rescores: bool = True
    """Whether the confidences are its own and not the base's."""
    weighs_evidence: bool = False
    """Whether it searches for candidates itself, and uses background ontologies and an oracle's answers."""
    takes_paper_settings: bool = False
    """Whether it reads all of `PaperSettings`, and not only what concerns the constraints."""
    trains_across_tasks: bool = False
    """Whether the test cases of a track share one model."""
    divides_by_lexical_index: bool = False
    """Whether subtasks come from the published lexical index, and not from the candidate search."""
    may_keep_seeds: bool = False
    """Whether the seeds join the output whatever their confidence, unless `ensemble` is off."""
    filters_subsumed: bool = False
    """Whether a mapping gives way to a better one just above or below it."""
    limits_partners: bool = False
    """Whether an entity's second partner needs support of its own."""
    repairs: bool = False
    """Whether mappings that make a class unsatisfiable are removed, unless `repair` is off."""


METHODS = {
    "default": Method(
        scoring="matcher.learning.scoring:DefaultScoring",
        weighs_evidence=True,
        limits_partners=True,
        repairs=True,
    ),
    "paper": Method(
        scoring="matcher.paper.scoring:PublishedScoring",
        takes_paper_settings=True,
        needs_torch=True,
        trains_across_tasks=True,
        divides_by_lexical_index=True,
        may_keep_seeds=True,
        filters_subsumed=True,
    ),
    "base": Method(scoring="matcher.bases.scoring:BaseScoring", rescores=False),
}
