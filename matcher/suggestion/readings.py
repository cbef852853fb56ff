"""The ways to read a term that has a remark in brackets."""

import re

from matcher.lexicon.words import is_code

_BRACKETS = re.compile(r"(?:^|\s)(?:\(([^()]*)\)|\[([^\[\]]*)\])(?=\W*$|\s)|(?<=[a-z]{3})\(([^()]*)\)$")
_DOUBT = re.compile(r"\?|\b(?:not?|non|without|except|excl\w*|negative|ruled out|absent)\b", re.I)
_BARE, _BARE_IN_DOUBT = 0.9, 0.45


def readings(term: str) -> list[tuple[str, float]]:
    """List what to look up, in order, each with how far to trust it where those before it find nothing.

    >>> readings("liver (frozen)")
    [('liver (frozen)', 1.0), ('liver', 0.9)]
    >>> [text for text, _ in readings("MI (myocardial infarction)")]
    ['MI (myocardial infarction)', 'myocardial infarction', 'MI']

    :param term: As the user wrote it.
    """
    bare = " ".join(_BRACKETS.sub(" ", term).split())
    if bare == term or not any(map(str.isalnum, bare)):
        return [(term, 1.0)]
    remarks = ["".join(groups).strip() for groups in _BRACKETS.findall(term)]
    trust = _BARE_IN_DOUBT if any(map(_DOUBT.search, remarks)) else _BARE
    spelled_out = [remark for remark in remarks if is_code(bare) and remark[:1].lower() == bare[0].lower()]
    return [(term, 1.0), *((text, trust) for text in (*spelled_out[:1], bare))]
