"""Resolving relative IRIs, valid or not, against a base of any scheme."""

import re
from urllib.parse import urljoin

_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z0-9+._-]*+:").match
_NAME = re.compile(r"[^./?][^/?]*+").fullmatch
_IN_A_FOLDER = re.compile(r"[^/?]*+//[^/?]*+/[^?]*+").fullmatch
_ORIGIN = re.compile(r"([^:/]*+:(?://[^/?]*+)?)?(.*)", re.S)


def resolve(base: str, reference: str) -> str:
    """Give the absolute form of an IRI.

    :param base: An absolute IRI.
    :param reference: A relative or an absolute one.
    """
    if _ABSOLUTE(reference):
        return reference
    document = base.partition("#")[0]
    if reference[:1] in ("", "#"):
        return document + reference
    if _NAME(reference) and _IN_A_FOLDER(document):  # Common, and urljoin is slow.
        return document[: document.rindex("/") + 1] + reference
    if reference.startswith("//"):
        return f"{document.partition(':')[0]}:{reference}"
    # urljoin leaves unknown schemes alone, refuses odd hosts and drops an empty fragment.
    origin, path = _ORIGIN.findall(document)[0]
    reference, mark, fragment = reference.partition("#")
    joined = urljoin("http://h/" + path.lstrip("/"), reference if reference[0] in "/?" else "./" + reference)
    return f"{origin}{joined.removeprefix('http://h')}{mark}{fragment}"
