"""An oracle that looks its answers up in a reference alignment, as the OAEI's does."""

import random

from matcher.alignment.alignment import Alignment


class SimulatedOracle:
    """Says whether the reference holds a pair as an equivalence, whichever entity it names first.

    >>> from matcher import Correspondence
    >>> oracle = SimulatedOracle(Alignment((Correspondence("urn:a", "urn:b"),)), error=0, seed=0)
    >>> oracle("urn:b", "urn:a"), oracle("urn:a", "urn:c")
    (True, False)
    """

    def __init__(self, reference: Alignment, error: float, seed: int) -> None:
        """Hold the reference.

        :param reference: A pair that it marks `?` always gets a no.
        :param error: The chance that any other pair's answer is flipped.
        :param seed: With the pair, it decides that, so the order of the questions does not matter.
        """
        self._error, self._seed = error, seed
        self._true, self._neutral = (
            {frozenset(cell[:2]) for cell in reference if cell.relation == relation and cell.confidence > 0}
            for relation in "=?"
        )

    def __call__(self, source_iri: str, target_iri: str) -> bool:
        """Answer.

        :param source_iri: An entity of one ontology.
        :param target_iri: An entity of the other.
        """
        pair = frozenset((source_iri, target_iri))
        flipped = random.Random(f"{self._seed} {sorted(pair)}").random() < self._error
        return pair not in self._neutral and (pair in self._true) != flipped
