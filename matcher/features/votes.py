"""An outside base's mappings as evidence, weighted by how reliable the base looks on this task."""

import numpy as np

from matcher.core.arrays import Mask, sigmoid
from matcher.features.source import Beliefs, Feature, Features, Round, Source

_BENEFIT_OF_DOUBT = 3  # log-odds by which a base's mapping may fall short of ours and still be plausible
_MOST_DOUBT = 6  # log-odds


def _revise(beliefs: Beliefs) -> Features:
    each = [_of_one_base(beliefs, beliefs.pairs.within(mappings)) for mappings in beliefs.votes]
    if not each:
        return {}
    # Bases make the same mistakes, so two are worth less than twice one.
    return {key: np.sum([one[key] for one in each], axis=0) / len(each) ** 0.5 for key in each[0]}


def _of_one_base(beliefs: Beliefs, cast: Mask) -> Features:
    """Precision and recall are estimated against our own beliefs, for each kind of entity and of pair.

    So a base that maps no properties says nothing by leaving one out.
    """
    odds, probability, equal_name = beliefs.pairs.score, beliefs.probability, beliefs.equal_name
    group = beliefs.task.kinds[beliefs.nodes[0]] * 2 + equal_name
    recall = (np.bincount(group, probability * cast) / (np.bincount(group, probability) + 1))[group]
    plausible = np.bincount(group, sigmoid(odds + _BENEFIT_OF_DOUBT) * cast)
    precision = ((plausible + 1) / (np.bincount(group, cast) + 2))[group]
    trust = cast * precision**2
    partners = np.bincount(beliefs.nodes[:, cast].ravel(), minlength=len(beliefs.task.kinds))
    cost_of_other_votes = (beliefs.rivalry_costs * (partners[beliefs.nodes] > 1)).max(axis=0)
    return {
        "vote_for_second_partner": trust * equal_name * np.minimum(cost_of_other_votes, _MOST_DOUBT),
        "vote_for_equal_name": trust * equal_name,
        "vote": trust * ~equal_name,
        "vote_against_our_doubt": trust * np.clip(-odds, 0, _MOST_DOUBT),
        "vote_of_thorough_base": trust * ~equal_name * recall,
        "no_vote": ~cast * recall * ~equal_name,
        "vote_despite_synonyms": trust * beliefs.features["inexact_despite_synonyms"],
    }


SOURCE = Source(
    heading="base matchers",
    features=(
        Feature("vote_for_equal_name", "a base maps a pair that shares a name"),
        Feature("vote", "a base maps a pair that shares none"),
        Feature("vote_against_our_doubt", "a base maps it, times what our evidence says against it"),
        Feature("vote_of_thorough_base", "a base maps it, times its recall of such pairs"),
        Feature("no_vote", "a base leaves it out, times its recall of such pairs"),
        Feature("vote_for_second_partner", "a base maps both it and its rival, times what that rival takes"),
        Feature("vote_despite_synonyms", "a base guesses where a true pair would share a synonym"),
    ),
    revise=_revise,
    rounds=(Round.VOTES,),
)
