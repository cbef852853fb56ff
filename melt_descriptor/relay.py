"""An oracle at the other end of standard output and input, where the SEALS bridge listens.

A question is one line: `oracle?`, and then the percent-encoded source and target of one to three rival pairs.
Its answer is one line with a `yes` or a `no` for each pair.
"""

import sys
from collections.abc import Sequence
from urllib.parse import quote

import matcher


class PipedOracle:
    """What `matcher.match` takes as its `oracle`."""

    def __call__(self, source_iri: str, target_iri: str) -> bool:
        """Ask about one pair.

        :param source_iri: An entity of the source.
        :param target_iri: An entity of the target.
        """
        return self.ask_together([(source_iri, target_iri)])[0]

    def ask_together(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """Ask about rival pairs, which the track counts as one request.

        :param pairs: Each is a source IRI and a target IRI.
        """
        print("oracle?", *(quote(iri, safe=":/#") for pair in pairs for iri in pair), flush=True)
        words = sys.stdin.readline().split()
        if len(words) != len(pairs) or not set(words) <= {"yes", "no"}:
            raise matcher.TwinmapError("--oracle-pipe: no line came with a yes or a no for each pair")
        return [word == "yes" for word in words]
