"""What a new alignment adds to an old one, removes and changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from matcher.alignment.alignment import Alignment, named_alignment
from matcher.alignment.combining import combine
from matcher.alignment.correspondence import Correspondence
from matcher.alignment.orientation import oriented_like
from matcher.errors import InputError

_OPTIONAL_FIELDS = ("source_label", "target_label", "justification")
_VERSIONS = {"mapping_tool_version", "subject_source_version", "object_source_version"}
"""A new release changes these in every row."""
_ROUNDING = 1e-9

Differences = dict[str, tuple[str, str]]


class Change(NamedTuple):
    """Two versions of the row for one pair."""

    old: Correspondence
    new: Correspondence
    differences: Differences
    """The old and the new text of each field or SSSOM slot that differs."""


@dataclass(frozen=True)
class Diff:
    """The rows of two alignments, by what became of them. Each group is sorted by source and target."""

    added: tuple[Correspondence, ...]
    removed: tuple[Correspondence, ...]
    changed: tuple[Change, ...]
    unchanged: int

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)


def diff(
    old: Alignment | str | PathLike[str], new: Alignment | str | PathLike[str], *, tolerance: float = 0.0
) -> Diff:
    """Compare two alignments of the same ontologies, in any formats and with their sides in any order.

    :param old: An alignment, or its path. Its sides are the result's.
    :param new: Likewise.
    :param tolerance: A confidence that moves by no more than this is no change.

    >>> cell = Correspondence("http://a#cat", "http://b#cat")
    >>> diff(Alignment((cell,)), Alignment((cell._replace(relation="<"),))).changed[0].differences
    {'relation': ('=', '<')}
    """
    if not tolerance >= 0:
        raise InputError(f"tolerance: {tolerance} is out of range; give a number from 0 to 1")
    before, after = named_alignment(old, "old")[0], named_alignment(new, "new")[0]
    # A format without slots has not removed them.
    with_slots = all(side.metadata or any(cell.slots for cell in side) for side in (before, after))
    rows: defaultdict[tuple[str, str], tuple[list[Correspondence], ...]] = defaultdict(lambda: ([], []))
    for side, alignment in enumerate((before, after)):
        for cell in dict.fromkeys(oriented_like(combine([alignment]), before)):
            rows[cell.source or cell.source_label, cell.target or cell.target_label][side].append(cell)
    added, removed, kept = [], [], []
    for _, (olds, news) in sorted(rows.items()):
        kept += [Change(*both, _differences(*both, tolerance, with_slots)) for both in _pop_pairs(olds, news)]
        removed += olds
        added += news
    changed = tuple(change for change in kept if change.differences)
    return Diff(tuple(added), tuple(removed), changed, len(kept) - len(changed))


def _pop_pairs(
    olds: list[Correspondence], news: list[Correspondence]
) -> Iterator[tuple[Correspondence, Correspondence]]:
    """A pair may have several rows: the equal ones meet first, then those with one relation."""
    likenesses: tuple[Callable[[Correspondence], object], ...] = (tuple, lambda cell: cell.relation, type)
    for likeness in likenesses:
        waiting, left = defaultdict(list), []
        for cell in reversed(news):
            waiting[likeness(cell)].append(cell)
        for cell in olds:
            if partners := waiting[likeness(cell)]:
                yield cell, partners.pop()
            else:
                left.append(cell)
        olds[:], news[:] = left, [cell for cells in waiting.values() for cell in reversed(cells)]


def _differences(old: Correspondence, new: Correspondence, tolerance: float, with_slots: bool) -> Differences:
    values = {"relation": (old.relation, new.relation)}
    if abs(old.confidence - new.confidence) > tolerance + _ROUNDING:
        values["confidence"] = str(old.confidence), str(new.confidence)
    for field in _OPTIONAL_FIELDS:
        if all(both := (getattr(old, field), getattr(new, field))):
            values[field] = both
    if with_slots:
        slots = sorted({slot for slot, text in (*old.slots, *new.slots) if text} - _VERSIONS)
        values |= {slot: (old.slot(slot), new.slot(slot)) for slot in slots}
    return {name: (first, second) for name, (first, second) in values.items() if first != second}
