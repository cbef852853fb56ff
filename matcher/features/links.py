"""Links that can stand in for a shared name: identifiers, a background ontology, and common instances."""

import numpy as np

from matcher.core.pairs import Pairs
from matcher.features.mediation import mediated_pairs
from matcher.features.shared_instances import with_shared_instances
from matcher.features.source import Beliefs, Context, Feature, Features, Round, Source
from matcher.lexicon.identifiers import linked_pairs
from matcher.task.task import Task

_FULL_LINK = 0.5  # The score from which an identifier or a mediator counts in full.
_UNSEEN_LINKS = 10


def _by_identifiers(task: Task, seeds: Pairs) -> Pairs:
    return linked_pairs(task.source, task.target, task.kinds)


def _by_third_party(task: Task, seeds: Pairs) -> Pairs:
    return linked_pairs(task.source, task.target, task.kinds, through_a_third=True)


def _by_mediators(task: Task, seeds: Pairs) -> Pairs:
    return mediated_pairs(task)


def _by_instances(task: Task, seeds: Pairs) -> Pairs:
    return with_shared_instances(task.source, task.target, seeds)


def _measure(context: Context) -> Features:
    direct, differences = context.score_by(_by_identifiers), context.differences
    return {
        "shared_identifier": direct,
        "link_to_broader_name": (direct > 0) * differences.worst(differences.added & differences.unexcused),
        "third_party_identifier": context.score_by(_by_third_party),
        "mediated": context.score_by(_by_mediators),
        "shared_instances": context.score_by(_by_instances),
    }


def _revise(beliefs: Beliefs) -> Features:
    features = beliefs.features
    link = (features["shared_identifier"] + features["mediated"]) / _FULL_LINK + features["shared_instances"]
    ruled_out = features["contradiction"] + features["stated_relative"] + features["link_to_broader_name"]
    doubt = np.maximum(-beliefs.pairs.score, 0) * (ruled_out == 0)
    # Where many of a task's links are plainly loose, the others are not trusted either.
    trust = 1 - (ruled_out[link > 0] > 0).sum() / ((link > 0).sum() + _UNSEEN_LINKS)
    return {"link_despite_names": np.minimum(1, link) * doubt * trust}


SOURCE = Source(
    heading="cross-references, background and instances",
    features=(
        Feature("shared_identifier", "one refers to the other", prior=2),
        Feature("link_to_broader_name", "one name adds a word, as in many a loose cross-reference", prior=-1),
        Feature("third_party_identifier", "both refer to a third thing, which is no citation", prior=2),
        Feature("mediated", "both are the same entity of a background ontology", prior=1.5),
        Feature("shared_instances", "how far their mapped instances coincide", prior=1),
        Feature("link_despite_names", "what the names say against a linked pair, to cancel it", prior=0.9),
    ),
    candidates=(_by_identifiers, _by_third_party, _by_mediators, _by_instances),
    measure=_measure,
    revise=_revise,
    rounds=(Round.LINKS,),
)
