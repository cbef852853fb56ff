"""The division paper's figure: coverage, size ratio and module sizes, by the number of subtasks."""

from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from matcher.core.files import check_writable, replacing
from matcher.errors import InputError

_UNDATED: dict[str, dict[str, None]] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


class Measures(NamedTuple):
    """What is drawn of one division."""

    sizes: list[tuple[int, int]]
    size_ratio: float
    coverage: float | None


def check_plot(path: Path) -> None:
    """Refuse, before a long run, a picture that could not be drawn or written.

    :param path: A .png, .svg or .pdf file.
    """
    if path.suffix.lower() not in _UNDATED:
        raise InputError(f"{path}: its suffix names no picture format; end it in {', '.join(_UNDATED)}")
    if not find_spec("matplotlib"):
        raise InputError(f"{path}: a plot needs matplotlib; run `pip install '.[plot]'` in the clone")
    check_writable(path)


def draw(divisions: list[Measures], path: Path) -> None:
    """Write the figure.

    :param divisions: By rising number of subtasks.
    :param path: A .png, .svg or .pdf file.
    """
    check_plot(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    curves = {"Size ratio": [each.size_ratio for each in divisions]}
    if coverages := [each.coverage for each in divisions if each.coverage is not None]:
        curves = {"Coverage": coverages, **curves}
    figure = Figure(figsize=(4.2 * (len(curves) + 1), 3.6), layout="constrained")
    *panels, scatter = figure.subplots(1, len(curves) + 1, squeeze=False)[0]
    for panel, (name, values) in zip(panels, curves.items(), strict=True):
        panel.plot([len(each.sizes) for each in divisions], values, marker="o")
        panel.set(xlabel="Subtasks", ylabel=name)
    for each, marker in zip(divisions, cycle("os^Dv")):
        scatter.scatter(*zip(*each.sizes, strict=True), s=16, marker=marker, label=str(len(each.sizes)))
    scatter.set(xlabel="Entities in the source module", ylabel="Entities in the target module")
    scatter.legend(title="Subtasks")
    suffix = path.suffix.lower()
    with rc_context({"svg.hashsalt": "twinmap"}), replacing(path) as file:
        figure.savefig(file, format=suffix[1:], dpi=150, metadata=_UNDATED[suffix])
