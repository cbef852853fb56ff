"""Fit the global weights, and write them to matcher/learning/weights.json.

The weights of a base's vote are fitted on the tasks' published outputs, and on any others in
FOLDER/<track>/<task>/*.rdf, such as those of `twinmap match --method base --base logmap`.
"""

from pathlib import Path

from fitting import OWN_KEYS, VOTE_KEYS, data_arguments, fit, gather_cases, starting_weights

from matcher.learning.weights import save_weights


def main() -> None:
    parser = data_arguments(__doc__)
    parser.add_argument("--outputs", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    cases, voted = gather_cases(arguments), []
    for case in cases:
        task = Path(case.folder.parent.name, case.folder.name)
        others = sorted((arguments.outputs / task).glob("*.rdf")) if arguments.outputs else []
        voted += map(case.with_base, [*sorted(case.folder.glob("published/*")), *others])
    save_weights(fit(voted, fit(cases, starting_weights(), OWN_KEYS), VOTE_KEYS))


if __name__ == "__main__":
    main()
