"""The words in which the best two names differ. One such word can matter, however long the names are."""

import numpy as np

from matcher.core.arrays import paired_dot, unit_rows
from matcher.core.pairs import Pairs
from matcher.features.source import Context, Feature, Features, Source
from matcher.lexicon.english.relations import family_words
from matcher.lexicon.rewording import reworded_pairs
from matcher.task.task import Task


def _by_synonyms(task: Task, seeds: Pairs) -> Pairs:
    pairs = reworded_pairs(task.lexicon, task.kinds)
    return pairs.where(task.scope.holds(pairs))


def _measure(context: Context) -> Features:
    differences, lexicon = context.differences, context.task.lexicon
    leftovers, worst = differences.leftovers, differences.worst
    learned = leftovers.best_swap(
        paired_dot(unit_rows(context.stem_vectors.copy()), *leftovers.swapped_stems)
    )
    unexcused_addition = differences.added & differences.unexcused
    lengths = np.diff(lexicon.bags.indptr)[lexicon.bag[leftovers.names]]
    flat = context.task.graph.flatness
    features = {
        "synonymous_words": differences.only_synonyms,
        "worst_word": worst(differences.missing * ~differences.implied),
        "worst_rare_word": worst(
            differences.missing * differences.unexcused * lexicon.weight[leftovers.stem]
        ),
        "separating_word": worst(differences.separates),
        "learned_contrast": differences.both_differ
        * leftovers.highest((1 - learned) * ~differences.paired).min(axis=0),
        "added_alternative": worst(unexcused_addition & lexicon.marked(family_words())[leftovers.stem]),
        "added_in_a_list": worst(unexcused_addition) * flat,
        "swapped_in_a_list": differences.both_differ * worst(differences.unexcused) * flat,
        "added_kind": worst(unexcused_addition & differences.names_own_kind),
        "no_word_in_common": (leftovers.counts == lengths).any(axis=0),
    }
    comparable = ~context.equal_name & (not context.task.language.multilingual)
    translated = {"worst_word_translated": features["worst_word"] * ~(context.equal_name | comparable)}
    return {key: values * comparable for key, values in features.items()} | translated


SOURCE = Source(
    heading="words that differ",
    features=(
        Feature(
            "synonymous_words", "the names differ only in synonyms, adjectives of one noun, or an acronym"
        ),
        Feature("worst_word", "how far the least explained word is from any counterpart"),
        Feature("worst_word_translated", "the same across languages, where it replaces all of these"),
        Feature("worst_rare_word", "how far, times its rarity, for a word that nothing accounts for"),
        Feature("separating_word", "elsewhere in these ontologies, this difference sets two things apart"),
        Feature(
            "learned_contrast", "how far apart the network has put the words that take each other's place"
        ),
        Feature("added_alternative", "one name adds a word such as `left`, that has alternatives"),
        Feature(
            "added_in_a_list", "one name adds a word, and there is no hierarchy to account for it", prior=-3
        ),
        Feature(
            "swapped_in_a_list",
            "a word takes another's place, and there is no hierarchy to vouch for it",
            prior=-2.2,
        ),
        Feature(
            "added_kind",
            "one name adds the kind of thing that it is, and the other entity is not",
            prior=-3.5,
        ),
        Feature("no_word_in_common", "the names share no word"),
    ),
    candidates=(_by_synonyms,),
    measure=_measure,
)
