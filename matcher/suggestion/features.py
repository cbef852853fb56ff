"""The evidence that a term means a class."""

import numpy as np

from matcher.core.arrays import Floats, Ints, Mask, join
from matcher.core.pairs import Pairs
from matcher.lexicon.english.relations import NEGATIONS
from matcher.lexicon.index import Lexicon
from matcher.lexicon.letter_case import differ_in_case
from matcher.lookup.catalogue import Catalogue
from matcher.lookup.choice import Features
from matcher.lookup.comparing import Comparison, Coverage
from matcher.ontology.model import NameKind

_MOST_MISSING = 3  # About as many rare words.


def term_features(catalogue: Catalogue, pairs: Pairs) -> Features:
    """Measure each term against each of its candidates.

    :param catalogue: The terms' names and the ontology's.
    :param pairs: Nodes, the term's first.
    """
    lexicon, compared = catalogue.lexicon, Comparison(catalogue, pairs)
    ours, theirs = compared.names
    term, name = compared.cover(ours, theirs), compared.cover(theirs, ours)
    in_names = Coverage(catalogue, ours, lexicon.node_words, pairs.target)
    in_parents = Coverage(catalogue, ours, catalogue.parents_words, pairs.target)
    in_context = np.maximum(in_names.found, in_parents.found)
    defined = compared.in_definition(term, pairs.target)
    equal, (acronym, spelled_out) = _equal_names(catalogue, pairs), compared.acronyms
    written_out = 1 - np.maximum(acronym**4, compared.abbreviated)  # Initials account for their words.
    other_symbol = _other_symbols(lexicon, ours, theirs)
    negations = [side.most(lexicon.marked(NEGATIONS)[side.stem].astype(np.float32)) for side in (term, name)]
    children = np.bincount(catalogue.parents.indices, minlength=lexicon.size)
    return {
        "constant": np.ones(len(pairs), dtype=bool),
        **equal,
        "same_words": (lexicon.bag[ours] == lexicon.bag[theirs]) & ~other_symbol,
        "letters": compared.letters,
        "letters_nearly_equal": compared.letters**4,
        "meaning": compared.meaning,
        "all_names": compared.all_names,
        "term_covered": term.share,
        "name_covered": name.share,
        "both_covered": np.minimum(term.share, name.share) ** 3 * ~other_symbol,
        "term_exactly_covered": term.mean(term.found == 1),
        "name_exactly_covered": name.mean(name.found == 1),
        "term_missing": np.minimum(term.total(1 - in_context), _MOST_MISSING) * written_out,
        "name_missing": np.minimum(name.total(1 - name.found), _MOST_MISSING) * written_out,
        "worst_term_word": term.most((1 - in_names.found) * catalogue.importance[term.stem]) * written_out,
        "worst_name_word": name.most((1 - name.found) * catalogue.importance[name.stem]) * written_out,
        "term_in_all_names": in_names.share,
        "term_in_parents": term.mean(in_context - in_names.found),
        "term_in_definition": term.mean(defined),
        "rest_in_definition": term.mean(defined * (1 - in_names.found)),
        "label_covered": compared.cover(catalogue.labels[pairs.target], ours).share,
        "term_number_missing": term.most(lexicon.is_enumerator[term.stem] * (1 - in_names.found)),
        "name_number_missing": name.most(lexicon.is_enumerator[name.stem] * (1 - name.found)),
        "contradiction": compared.contradict | other_symbol,
        "negation": compared.contradict & (negations[0] != negations[1]),
        "same_head": lexicon.head[ours] == lexicon.head[theirs],
        "acronym": acronym,
        "whole_acronym": acronym**4,
        "acronym_spelled_out": spelled_out**2,
        "code": lexicon.is_code[ours] * compared.letters,
        "loose_synonym": lexicon.kind[theirs] > NameKind.EXACT,
        "label_in_words": np.log(np.diff(catalogue.label_words.indptr)[pairs.target], dtype=np.float32),
        "names": np.log(lexicon.form_counts[pairs.target], dtype=np.float32),
        "children": np.log1p(children[pairs.target], dtype=np.float32),
    }


def _other_symbols(lexicon: Lexicon, ours: Ints, theirs: Ints) -> Mask:
    """The pairs of names that only capitals tell apart, as they do `mM` and `mm`."""
    found, style = lexicon.spelling[ours] == lexicon.spelling[theirs], max(lexicon.case_styles)
    alike = zip(ours[found].tolist(), theirs[found].tolist(), strict=True)
    found[found] = [differ_in_case(lexicon.text[a], lexicon.text[b], style) for a, b in alike]
    return np.asarray(found)


def _equal_names(catalogue: Catalogue, pairs: Pairs) -> dict[str, Floats | Mask]:
    lexicon = catalogue.lexicon
    ours, theirs = (np.flatnonzero(np.isin(lexicon.node, side)) for side in (pairs.source, pairs.target))
    row, column = join(lexicon.spelling[ours], lexicon.spelling[theirs])
    same = ~_other_symbols(lexicon, ours[row], theirs[column])
    ours, theirs = ours[row[same]], theirs[column[same]]
    kind = np.maximum(lexicon.kind[ours], lexicon.kind[theirs])
    verbatim = np.array(
        [lexicon.text[a] == lexicon.text[b] for a, b in zip(ours, theirs, strict=True)], dtype=bool
    )

    def having(chosen: Mask) -> Mask:
        return pairs.within(Pairs.of(lexicon.node[ours[chosen]], lexicon.node[theirs[chosen]]))

    return {
        "equal_label": having(kind == NameKind.LABEL),
        "equal_exact_name": having(kind <= NameKind.EXACT),
        "equal_name": having(kind >= 0),
        "verbatim": having(verbatim),
    }
