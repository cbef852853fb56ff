"""A name that both entities have."""

from matcher.features.source import Context, Feature, Features, Source


def _measure(context: Context) -> Features:
    shared, pairs = context.task.shared_names, context.pairs
    return {
        "equal_name": context.equal_name,
        "equal_name_strength": shared.pairs.score_of(pairs),
        "same_letters": context.equal_name & pairs.within(shared.letter_for_letter),
    }


SOURCE = Source(
    heading="equal names",
    features=(
        Feature("equal_name", "they share a name that is no code"),
        Feature("equal_name_strength", "how exact, how preferred and how unambiguous the shared name is"),
        Feature("same_letters", "the shared name is not merely inflected or reordered"),
    ),
    measure=_measure,
)
