"""Fit the global weights on the shared tasks, and write them to matcher/learning/weights.json.

The weights of a base's vote are fitted on the tasks' published outputs, and on any others in
FOLDER/<track>/<task>/*.rdf, such as those of `twinmap match --method base --base logmap`.
"""

import argparse
import json
from pathlib import Path

from fitting import VOTES, fit, fitted_kinds, gather, open_tasks
from rows import read_rows

from matcher.learning import model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--outputs", type=Path, metavar="FOLDER")
    outputs = parser.parse_args().outputs
    alone, voted = [], []
    for row, folder, task in open_tasks(read_rows()):
        alone.append(gather(row, folder, task))
        others = sorted((outputs / folder.parent.name / folder.name).glob("*.rdf")) if outputs else []
        voted += [gather(row, folder, task, base) for base in [*sorted(folder.glob("published/*")), *others]]
    weights = model.default_weights()
    weights = fit(voted, fit(alone, weights, fitted_kinds(weights)), [VOTES])
    Path(model.__file__).with_name("weights.json").write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
