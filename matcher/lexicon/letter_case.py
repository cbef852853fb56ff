"""When capitals are part of a name, as in mg and Mg, and when they are only an ontology's style."""

from enum import IntEnum

from matcher.lexicon.words import LONGEST_SYMBOL, is_code

_SHORTEST_PROSE = 5  # letters
_PREVAILING = 0.6  # share of the labels
_LONGEST_CASED = 3  # Longer codes are seldom told apart by case alone.
_LONGEST_ACRONYM = 4


class CaseStyle(IntEnum):
    """The higher, the less a capital means."""

    AS_NEEDED = 0
    CAPITALISED = 1
    UPPER = 2

    def is_code(self, name: str) -> bool:
        """Tell whether a name in this style is an abbreviation or an identifier.

        :param name: In its own case.
        """
        if self is CaseStyle.UPPER and name.isalpha():
            return len(name) <= LONGEST_SYMBOL
        return is_code(name)


def case_style(labels: list[str]) -> CaseStyle:
    """Find how an ontology writes ordinary words.

    >>> case_style(["HEART", "BLOOD VESSEL"]).name, case_style(["Heart", "DNA"]).name
    ('UPPER', 'CAPITALISED')

    :param labels: All of its labels.
    """
    prose = [label for label in labels if len(label) >= _SHORTEST_PROSE and label[-1].isalpha()]
    if sum(map(str.isupper, prose)) > _PREVAILING * len(prose):
        return CaseStyle.UPPER
    capitalised = sum(label[0].isupper() for label in prose) > _PREVAILING * len(prose)
    return CaseStyle.CAPITALISED if capitalised else CaseStyle.AS_NEEDED


def differ_in_case(first: str, second: str, style: CaseStyle) -> bool:
    """Tell whether two names, equal but for case and plural, are different symbols.

    >>> pairs = ("mg", "Mg"), ("AIDS", "aid"), ("Ear", "ear")
    >>> [differ_in_case(*pair, CaseStyle.AS_NEEDED) for pair in pairs]
    [True, True, False]

    :param first: A name.
    :param second: Another.
    :param style: The higher of their ontologies' styles.
    """
    if style is CaseStyle.UPPER:
        return False
    if first.lower() != second.lower():
        longer, shorter = sorted((first, second), key=len, reverse=True)
        return (
            len(longer) <= _LONGEST_ACRONYM
            and longer.isupper()
            and shorter.isalpha()
            and not is_code(shorter)
        )
    if len(first) > _LONGEST_CASED or not (is_code(first) and is_code(second)):
        return False
    styled = style is CaseStyle.CAPITALISED and first[1:].islower()
    return first[styled:] != second[styled:]
