"""A name that both entities have."""

from matcher.features.source import Context, Feature, Features, Source


def _measure(context: Context) -> Features:
    shared, pairs = context.task.shared_names, context.pairs
    return {
        "equal_name": context.equal_name,
        "equal_name_strength": shared.decisive.score_of(pairs),
        "same_letters": pairs.within(shared.having(shared.is_decisive & (shared.likeness == 1))),
        "shared_abbreviation": shared.having(~shared.is_decisive & shared.is_code).score_of(pairs),
        "shared_loose_synonym": shared.loose.score_of(pairs),
    }


SOURCE = Source(
    heading="equal names",
    features=(
        Feature("equal_name", "they share a name that may speak for them"),
        Feature("equal_name_strength", "how exact, how preferred and how unambiguous the shared name is"),
        Feature("same_letters", "the shared name is not merely inflected or reordered"),
        Feature("shared_abbreviation", "the strength of an abbreviation that both have beside their words"),
        Feature("shared_loose_synonym", "the strength of a shared name that is a broad or narrow synonym"),
    ),
    measure=_measure,
)
