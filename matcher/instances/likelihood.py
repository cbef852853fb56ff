"""What an attribute's agreement is worth in this task, after Fellegi and Sunter.

It is the logarithm of how often matches agree to that degree, over how often *decoys* do. A decoy is the best
wrong candidate of a record that has a partner, and so is what a record without a partner would be offered.
"""

import numpy as np
from numpy.typing import NDArray

from matcher.core.arrays import Floats, group_max, group_sum
from matcher.instances.agreement import Level
from matcher.instances.attributes import Attributes, Comparisons

# The share of each level among matches (row 0) and decoys (row 1), before anything is known of an attribute.
_TEXT = np.array([[0.05, 0.06, 0.14, 0.2, 0.55], [0.6, 0.1, 0.1, 0.05, 0.15]])
_STRICT = np.array([[0.015, 0.01, 0.025, 0.1, 0.85], [0.6, 0.15, 0.1, 0.02, 0.13]])
_NUMBERS = np.array([[0.04, 0.06, 0.3, 0.01, 0.59], [0.5, 0.25, 0.1, 0.01, 0.14]])
_NEIGHBOURS = np.array([[0.4, 0, 0, 0, 0.6], [0.8, 0, 0, 0, 0.2]])
_AMOUNTS = (0.25, 0.5, 1, 2, 4)  # of matched neighbours; pairs between two of these are judged together
_UNSEEN = 6  # pairs that those shares count for
_MOST_RATIO = 6  # as a logarithm
_MOST_FOR_A_TEXT = 2.5  # the same; a text may always be a translation or another wording
_KNEE = 4  # Attributes are not independent, so a sum beyond this grows only as its logarithm.


def attribute_features(
    values: Comparisons, numbers: Comparisons, attributes: Attributes, weights: tuple[Floats, Floats]
) -> dict[str, Floats]:
    """Add up what each candidate's attributes say for it and against it.

    :param values: The agreement of whole values.
    :param numbers: That of the numbers within texts.
    :param attributes: What sort each attribute is.
    :param weights: How far each candidate counts as a match, and how far as a decoy.
    """
    size, strict = len(weights[0]), attributes.strictness[:, None, None]
    whole = _log_ratios(values, strict * _STRICT + (1 - strict) * _TEXT, weights)
    within = _log_ratios(numbers, np.broadcast_to(_NUMBERS, (len(strict), *_NUMBERS.shape)), weights)

    def total(compared: Comparisons, ratios: Floats) -> Floats:
        return _KNEE * np.arcsinh(group_sum(compared.pair, ratios.clip(0), size) / _KNEE)

    favour, against = whole * (values.level > Level.FAINT), -whole * (values.level < Level.NEAR)
    is_key, is_name = attributes.strictness[values.attribute], attributes.is_name[values.attribute]
    keys_agree = total(values, favour * is_key)
    conflicts = np.minimum(against, _MOST_FOR_A_TEXT) * (values.level == Level.DIFFERENT)
    worst_text = group_max(values.pair, conflicts * (1 - is_key) * ~is_name, size)
    return {
        "values_agree": total(values, favour),
        "values_differ": total(values, against),
        # Another date of birth tells a namesake. Beside an equal one, another telephone number tells little.
        "key_differs": np.maximum(group_max(values.pair, against * is_key, size) - keys_agree, 0),
        "text_differs": np.maximum(worst_text - keys_agree, 0),
        "name_differs": group_max(values.pair, conflicts * is_name, size),
        "numbers_agree": total(numbers, within * (numbers.level > Level.FAINT)),
        "numbers_differ": total(numbers, -within * (numbers.level < Level.NEAR)),
    }


def lack_of_neighbours(shared: Floats, unshared: Floats, weights: tuple[Floats, Floats]) -> Floats:
    """Say how much it tells against each candidate that its records have no neighbour in common.

    :param shared: The weight of each candidate's neighbours that match each other.
    :param unshared: That of those that match elsewhere, on the side where it is less.
    :param weights: How far each candidate counts as a match, and how far as a decoy.
    """
    pair = np.flatnonzero(shared + unshared > 0)
    level = np.where(shared[pair] > 0, Level.EQUAL, Level.DIFFERENT)
    compared = Comparisons(pair, np.digitize((shared + unshared)[pair], _AMOUNTS), level)
    priors = np.broadcast_to(_NEIGHBOURS, (len(_AMOUNTS) + 1, *_NEIGHBOURS.shape))
    against = -_log_ratios(compared, priors, weights) * (level == Level.DIFFERENT)
    return group_sum(pair, against.clip(0), len(shared))


def _log_ratios(compared: Comparisons, priors: NDArray[np.float64], weights: tuple[Floats, Floats]) -> Floats:
    """Each pair is left out of the counts by which it is judged, so that it cannot vouch for itself."""
    cell = compared.attribute * len(Level) + compared.level
    shares = []
    for row, weight in enumerate(each[compared.pair] for each in weights):
        count, total = (np.bincount(key, weight)[key] - weight for key in (cell, compared.attribute))
        shares.append((count + _UNSEEN * priors[compared.attribute, row, compared.level]) / (total + _UNSEEN))
    ratios: Floats = np.log(shares[0] / shares[1]).clip(-_MOST_RATIO, _MOST_RATIO).astype(np.float32)
    return ratios
