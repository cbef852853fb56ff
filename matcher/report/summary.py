"""A match in a few lines."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from matcher.alignment.alignment import Alignment
from matcher.alignment.resolving import to_alignment
from matcher.ontology.model import Ontology
from matcher.report.curation import curation_notes
from matcher.report.explanation import in_words
from matcher.report.findings import Findings, best
from matcher.report.inputs import reading_notes

_KINDS = {
    "class": ("class", "classes"),
    "concept": ("concept", "concepts"),
    "object-property": ("object property", "object properties"),
    "data-property": ("data property", "data properties"),
    "individual": ("individual", "individuals"),
    "": ("of mixed kinds", "of mixed kinds"),
}
_RELATIONS = {"=": "equivalent", "<": "with a narrower source", ">": "with a broader source", "~": "related"}
_MOST_IMPORTS = 10


def summarise(findings: Findings, alignment: Alignment) -> list[str]:
    """Write the lines of the closing summary.

    :param findings: What the run found.
    :param alignment: What it output.
    """
    run = findings.run
    notes = [*(note for base in run.bases for note in base.notes), *run.scored.notes]
    names = file_name(run.task.source), file_name(run.task.target)
    return [
        *(_counts(alignment) if len(alignment) else _emptiness(findings)),
        *_method(findings),
        *_known(findings),
        *run.oracle_notes,
        *(f"Left out {len(out):,}: {why}" for why, out in run.selection.rejected.items() if len(out)),
        *(f"Note: {note}" for note in dict.fromkeys(notes)),
        *curation_notes(run, names),
        *reading_notes(run.task, names),
        *_imports(run.task.source),
        *_imports(run.task.target),
    ]


def file_name(ontology: Ontology) -> str:
    """Give a file's name without its folders, which are no business of those who are sent a report.

    :param ontology: What was read from it.
    """
    return PurePath(ontology.name).name or ontology.name


def _counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def _counts(alignment: Alignment) -> Iterator[str]:
    counts = Counter(cell.kind for cell in alignment)
    kinds = (_counted(counts[kind], *words) for kind, words in _KINDS.items() if counts[kind])
    yield f"{_counted(len(alignment), 'mapping')}: {', '.join(kinds)}"
    relations = Counter(cell.relation for cell in alignment)
    if relations.keys() != {"="}:
        yield ", ".join(
            f"{relations[sign]:,} {words}" for sign, words in _RELATIONS.items() if relations[sign]
        )


def _emptiness(findings: Findings) -> Iterator[str]:
    task, candidates = findings.run.task, findings.run.scored.pairs
    reached = int((candidates.score >= findings.threshold).sum())
    if reached:
        yield f"No mappings: the filters below left out all that reached the threshold ({reached:,})"
    elif len(candidates):
        yield "No mappings: no candidate reached the threshold; see --report, or lower --threshold"
    elif not task.settings.preset.weighs_evidence:
        yield "No mappings: the base proposed none; the default method looks further"
    else:
        yield (
            "No mappings: no two entities of one kind have similar names; "
            "if the names are in a property of your own, give it with --label-property"
        )
    nearest = candidates.where(best(candidates, 1))
    places, reasons = findings.reasons(nearest)
    for cell, place in zip(to_alignment(nearest, task.source, task.target), places, strict=True):
        yield f"Best near miss: {in_words(cell)}; {reasons[place]}"


def _method(findings: Findings) -> Iterator[str]:
    run, mappings = findings.run, findings.mappings
    settings, scored = run.task.settings, run.scored
    threshold = f"threshold {findings.threshold:.3g}" + ("" if settings.threshold is None else ", as asked")
    if settings.preset.rescores:
        candidates, seeds = _counted(len(scored.pairs), "candidate"), _counted(len(scored.seeds), "seed")
        yield f"{candidates}, {seeds}, {threshold}"
    elif settings.threshold is not None:
        yield threshold.capitalize()
    for base in run.bases:
        added, removed = len(mappings.without(base.mappings)), len(base.mappings.without(mappings))
        proposed = _counted(len(base.mappings), "mapping")
        yield f"Base {base.name}: {proposed}; {added:,} added, {removed:,} removed"


def _known(findings: Findings) -> Iterator[str]:
    task, known = findings.run.task, findings.run.known
    if not task.settings.input_alignments and not len(known.alignment):
        return
    related = sum(map(len, known.related.values()))
    others = {
        "broader, narrower or close": related,
        "without a match": len(known.unmatched_sources) + len(known.unmatched_targets),
        "ignored for an unknown entity": known.unknown,
        "without a verdict": known.undecided,
    }
    rest = "".join(f", {count:,} {what}" for what, count in others.items() if count)
    yield f"Input alignment: {len(known.true):,} accepted, {len(known.false) - related:,} rejected{rest}"


def _imports(ontology: Ontology) -> Iterator[str]:
    if missing := ontology.missing_imports:
        more = f" and {len(missing) - _MOST_IMPORTS:,} more" if missing[_MOST_IMPORTS:] else ""
        shown = " ".join(", ".join(missing[:_MOST_IMPORTS]).split())
        yield f"Imports of {file_name(ontology)} left out: {shown}{more}"
