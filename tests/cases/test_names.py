"""Model-labelled pairs of names that must or must never be mapped. Each kind is one small task.

A cell is a label, then any synonyms as `|exact:TEXT` or `|broad:TEXT`.
"""

import csv
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import matcher
from matcher.ontology.model import local_name
from tests.support import write_turtle

SHARED_CLASSES = [
    "asthma",
    "granite",
    "violin",
    "otter",
    "copper",
    "harbour",
    "tulip",
    "glacier",
    "compass",
    "lantern",
]
KNOWN_MISSES = {"Danish krone": "the encoder takes the two words for synonyms, and no table lists them"}
ROWS = [
    {**row, "kind": f"{path.stem}/{row['kind']}"}
    for path in sorted(Path(__file__).parent.glob("names*.tsv"))
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
]


def turtle(cells):
    lines = [':root a owl:Class ; rdfs:label "topic"@en .']
    for number, cell in enumerate([*cells, *SHARED_CLASSES]):
        label, *synonyms = cell.split("|")
        facts = [f":C{number} a owl:Class", "rdfs:subClassOf :root", f"rdfs:label {json.dumps(label)}@en"]
        for scope, _, text in (synonym.partition(":") for synonym in synonyms):
            facts.append(f"oio:has{scope.title()}Synonym {json.dumps(text)}@en")
        lines.append(" ; ".join(facts) + " .")
    return "\n".join(lines)


@cache
def mapped(kind):
    """For each pair of rows of this kind that is mapped, the source's cell and the target's."""
    rows = [row for row in ROWS if row["kind"] == kind]
    with TemporaryDirectory() as scratch:
        files = [
            write_turtle(Path(scratch, f"{side}.ttl"), turtle([row[side] for row in rows]))
            for side in ("source", "target")
        ]
        found = {(local_name(cell.source), local_name(cell.target)) for cell in matcher.match(*files)}
    return {
        (first["source"], second["target"])
        for left, first in enumerate(rows)
        for right, second in enumerate(rows)
        if (f"C{left}", f"C{right}") in found
    }


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['verdict']} {row['source']} = {row['target']}")
def test_the_verdict_holds(row, request):
    if row["source"] in KNOWN_MISSES:
        request.applymarker(pytest.mark.xfail(reason=KNOWN_MISSES[row["source"]]))
    assert ((row["source"], row["target"]) in mapped(row["kind"])) == (row["verdict"] == "must")


def test_a_symbol_is_mapped_only_to_its_own_spelling():
    symbols = {pair for pair in mapped("names/letter-case") if len(pair[0]) == 2}
    assert symbols == {(symbol, symbol) for symbol in ("mg", "Mg", "mm", "Mm", "Co", "CO")}
