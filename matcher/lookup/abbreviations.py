"""How well a short form, such as `COPD` or `GRVOL`, fits a name that is written out."""

import re
from functools import cached_property

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist, cpdist

from matcher.core.arrays import Floats, Ints, rank_in_group
from matcher.lexicon.words import spelled_out

_SHORT = re.compile(r"[A-Z]{2}|^\w{1,5}$")
_LONGEST_SHORT = 14  # characters
_LONGEST_NAME = 120  # characters
_LEAST_FIT = 0.4
_ROMAN = re.compile(r"(?<= )(?:[iv]+|ix)[a-h]?\b")
_MINOR_WORD = re.compile(r" (?:of|the|and|to|in|with|type|due|by|for)(?= )")
_NO_LETTER = re.compile(r"[^\w\n]")
_NO_INITIAL = re.compile(r"(?<=[^\W\d])[^\W\d]+|[^\w\n]+")


class Abbreviations:
    """Compares names as short and long forms.

    :param texts: The names.
    """

    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self.is_short = np.array(
            [len(text) <= _LONGEST_SHORT and bool(_SHORT.search(text)) for text in texts]
        )
        """The names that may be abbreviations."""

    def fit(self, short: Ints, long: Ints) -> Floats:
        """1 if the long form has the short one's letters in order, and the short one has its initials.

        :param short: Names.
        :param long: As many names.
        """
        letters, initials, lengths = self._forms
        spelled = cpdist(letters[short], letters[long], scorer=LCSseq.similarity) / lengths[0, short]
        shared = cpdist(letters[short], initials[long], scorer=LCSseq.similarity)
        same_start = self._first[short] == self._first[long]
        fit = spelled**3 * (shared / lengths[1, long]) ** 1.5 * (shared / lengths[0, short]) ** 0.3
        return np.asarray(
            fit * np.where(same_start, 1, 0.6) * (lengths[0, long] > lengths[0, short]), np.float32
        )

    def search(self, ours: Ints, theirs: Ints, count: int) -> tuple[Ints, Ints, Floats]:
        """Find what the short ones among some names may stand for, as places in the two lists and their fit.

        :param ours: The names to look up.
        :param theirs: The names to look among.
        :param count: The most to find for each.
        """
        rows, columns = [ours[:0]], [theirs[:0]]
        askers = np.flatnonzero(self.is_short[ours])
        for first in np.unique(self._first[ours[askers]]) if len(askers) else ():
            letters, _, lengths = self._forms
            short, long = (
                askers[self._first[ours[askers]] == first],
                np.flatnonzero(self._first[theirs] == first),
            )
            shared = cdist(
                letters[ours[short]], letters[theirs[long]], scorer=LCSseq.similarity, dtype=np.uint8
            )
            row, column = np.nonzero(shared >= lengths[0, ours[short], None])
            rows.append(short[row])
            columns.append(long[column])
        row, column = np.concatenate(rows), np.concatenate(columns)
        fit = self.fit(ours[row], theirs[column]) if len(row) else np.zeros(0, dtype=np.float32)
        best = np.flatnonzero(fit >= _LEAST_FIT)
        best = best[rank_in_group(row[best], fit[best]) < count]
        return row[best], column[best], fit[best]

    @cached_property
    def _forms(self) -> tuple[np.ndarray, np.ndarray, Ints]:
        """Each name's letters, its initials, and their lengths. One long text is far quicker than many."""
        whole = "\n".join(text[:_LONGEST_NAME].replace("\n", " ") for text in self._texts).lower()
        whole = _MINOR_WORD.sub("", _ROMAN.sub(lambda numeral: "".join(spelled_out(numeral[0])), whole))
        forms = [pattern.sub("", whole).split("\n") for pattern in (_NO_LETTER, _NO_INITIAL)]
        lengths = np.maximum([list(map(len, each)) for each in forms], 1)
        return np.array(forms[0], dtype=object), np.array(forms[1], dtype=object), lengths

    @cached_property
    def _first(self) -> Ints:
        return np.array([ord(text[:1] or " ") for text in self._forms[0]], dtype=np.int64)
