"""A generated task with known answers, and a real matcher for it that fails on demand."""

import shlex
import sys
from itertools import product
from pathlib import Path

from tests.support import write_turtle

GROUPS = ("heart", "kidney", "lung", "brain", "stomach", "skin")
PARTS = ("wall", "artery", "nerve", "membrane", "duct", "cavity")
LABELS = ["organ", *GROUPS, *(f"{group} {part}" for group, part in product(GROUPS, PARTS))]


def write_task(folder):
    """Two trees with the same labels, numbered in opposite orders."""
    files = []
    for side, labels in (("left", LABELS), ("right", LABELS[::-1])):
        name = {label: f":n{100 + number}" for number, label in enumerate(labels)}
        lines = [f'{name[label]} a owl:Class ; rdfs:label "{label}" .' for label in labels]
        for label in LABELS[1:]:
            lines.append(
                f"{name[label]} rdfs:subClassOf {name[label.split()[0] if ' ' in label else 'organ']} ."
            )
        files.append(write_turtle(folder / f"{side}.ttl", "\n".join(lines)))
    return files


def labelled(result):
    return {(cell.source_label, cell.target_label) for cell in result}


ALL_MAPPINGS = {(label, label) for label in LABELS}


def command(folder):
    """The matcher reads its orders from `folder/orders`, and adds a line to `folder/calls` for each run."""
    program = [sys.executable, "-S", "-B", str(Path(__file__).with_name("moody.py")), str(folder)]
    return shlex.join(program) + " ${source} ${target}"


def calls(folder):
    """What became of each run so far."""
    return (folder / "calls").read_text().split() if (folder / "calls").exists() else []
