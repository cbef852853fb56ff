"""The grammar of an OBO file: stanzas of `tag: value` lines.

It is more lenient than the specification, as published files require.
"""

import re
from collections.abc import Iterable, Iterator

from matcher.ontology.syntaxes.problems import Unreadable, malformed

Clause = tuple[str, str]

_LONGEST_QUALIFIERS = 2000
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "W": " "}
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_BEFORE_COMMENT = re.compile(r"(?:[^\\!]++|\\.?|(?<=\S)!)*+")
_QUALIFIERS = re.compile(r'(?<=\s)\{\s*+[^\s={}]++\s*+=(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+\}$')
_WITHIN_BRACES = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+')
_QUALIFIER = re.compile(r'([^\s={},]++)\s*+=\s*+(?:"((?:[^"\\]++|\\.)*+)"|([^\s,}]*+))')


def stanzas(lines: Iterable[str]) -> Iterator[tuple[str, list[Clause]]]:
    """Give each stanza's type and clauses. The header comes first, with an empty type.

    :param lines: The file's.
    """
    kind, clauses = "", list[Clause]()
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line or line[0] == "!":
            continue
        tag, colon, value = line.partition(":")
        if line[0] == "[" and "]" in line:
            yield kind, clauses
            kind, clauses = line[1 : line.index("]")].strip().lower(), []
        elif colon and (tag := tag.rstrip()).isprintable():
            clauses.append((tag.lower(), value.lstrip()))
        else:
            raise malformed("OBO", f"line {number} is not `tag: value`")
    yield kind, clauses


def plain(value: str) -> str:
    """Give an unquoted value without its trailing comment and qualifiers.

    :param value: What follows a tag.
    """
    if "!" in value and (match := _BEFORE_COMMENT.match(value)):
        value = match[0].rstrip()
    if value.endswith("}") and (match := _QUALIFIERS.search(value, len(value) - _LONGEST_QUALIFIERS)):
        value = value[: match.start()].rstrip()
    return _unescape(value)


def qualifiers(value: str) -> dict[str, str]:
    """Give the qualifiers of a value that is made of identifiers.

    :param value: What follows a tag.

    >>> qualifiers('has_part X:1 {cardinality="0", source=me} ! wing {a=b}')
    {'cardinality': '0', 'source': 'me'}
    """
    identifiers, _, rest = value.partition("{")
    if "!" in identifiers:
        return {}
    block = _WITHIN_BRACES.match(rest, 0, _LONGEST_QUALIFIERS)
    return {key: text or bare for key, text, bare in _QUALIFIER.findall(block[0] if block else "")}


def words(value: str, least: int) -> list[str]:
    """List the identifiers in a value.

    :param value: What follows a tag.
    :param least: How many it must have.
    """
    found = plain(value).split()
    if len(found) < least:
        raise _incomplete(value)
    return found


def quoted(value: str) -> tuple[str, str]:
    """Give the quoted text that starts a value, and what follows it.

    :param value: What follows a tag.
    """
    if match := _QUOTED.match(value):
        return _unescape(match[1]), value[match.end() :]
    if value.startswith('"'):
        raise _incomplete(value)
    return plain(value), ""


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text) if "\\" in text else text


def _incomplete(value: str) -> Unreadable:
    return malformed("OBO", f"the value `{value[:60]}` is incomplete")
