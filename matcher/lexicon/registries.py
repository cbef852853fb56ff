"""One spelling for an identifier, which files write as a CURIE, as its IRI, or as a resolver's address.

The `curies` package would add its import time to each match, and knows no prefix that it is not given.
"""

import re

from matcher.ontology.vocabulary import OBO

_PREFIXED = re.compile(r"(?:.*[/#])?+([A-Za-z][\w.]*?)[_:]([A-Za-z]*\d[\w.-]*)")
_RESOLVED = re.compile(
    r"https?://(?:identifiers\.org|bioregistry\.io|purl\.bioontology\.org/ontology)/([\w.]+)[/:](?:\w+:)?([\w.-]+)"
)
_IN_A_FOLDER = re.compile(r"https?://.+/([A-Za-z]+)/([A-Z]*\d+)")


def identifier_key(text: str) -> str:
    """Give a text that is the same for each spelling of an identifier.

    :param text: A CURIE or an IRI.

    >>> {identifier_key(each) for each in ("VOC:D12", "http://example.org/voc/D12", "http://example.org/VOC_D12")}
    {'voc:D12'}
    """
    match = _RESOLVED.fullmatch(text) or _PREFIXED.fullmatch(text) or _IN_A_FOLDER.fullmatch(text)
    return f"{match[1].lower()}:{match[2]}" if match else text


def are_apart(first: str, second: str) -> bool:
    """Tell whether two identifiers with one key are IRIs that merely end alike, as two sites' `item_1` do.

    :param first: A CURIE or an IRI.
    :param second: Another.
    """
    addresses = [text.partition("://")[2].removeprefix("www.") for text in (first, second)]
    registered = any(text.startswith(OBO) or _RESOLVED.fullmatch(text) for text in (first, second))
    return all(addresses) and addresses[0] != addresses[1] and not registered
