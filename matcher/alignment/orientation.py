"""Finding the rows of an alignment that are written target first."""

from collections.abc import Collection

from matcher.alignment.correspondence import Correspondence, MappingSet
from matcher.alignment.iris import split_iri

Pair = tuple[str, str]


def oriented_like(alignment: MappingSet, model: MappingSet) -> list[Correspondence]:
    """Invert the rows whose entities lie on the other side in another alignment.

    :param alignment: The rows to turn where needed.
    :param model: An alignment of the same ontologies, whose sides count.
    """
    turned = _turned(entity_pairs(alignment), *sides(entity_pairs(model)))
    return [cell.inverted() if cell[:2] in turned else cell for cell in alignment]


def entity_pairs(cells: Collection[Correspondence] | MappingSet) -> set[Pair]:
    """Give the pairs of IRIs, whatever their relations.

    :param cells: Those that lack an entity are passed over.
    """
    return {(cell.source, cell.target) for cell in cells if cell.joins_entities}


def sides(pairs: Collection[Pair]) -> tuple[set[str], set[str]]:
    """Give the sources and the targets.

    :param pairs: Pairs of IRIs.
    """
    return {source for source, _ in pairs}, {target for _, target in pairs}


def namespaces(iris: set[str]) -> set[str]:
    """Give the namespaces in use.

    :param iris: Any IRIs.
    """
    return {split_iri(iri)[0] for iri in iris}


def _turned(pairs: set[Pair], sources: set[str], targets: set[str]) -> set[Pair]:
    votes = {(a, b): (a in sources) + (b in targets) - (a in targets) - (b in sources) for a, b in pairs}
    if not any(votes.values()):
        firsts, seconds, left, right = map(namespaces, (*sides(pairs), sources, targets))
        crossed = len(firsts & right) + len(seconds & left) > len(firsts & left) + len(seconds & right)
        return pairs if crossed else set()
    mostly_turned = sum(votes.values()) < 0
    # One entity on the wrong side proves nothing: both ontologies may hold it.
    if not mostly_turned and min(votes.values()) > -2:
        return set()
    return {pair for pair, vote in votes.items() if vote < 0 or (vote == 0 and mostly_turned)}
