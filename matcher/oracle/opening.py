"""From the settings to an oracle."""

from matcher.alignment.alignment import named_alignment
from matcher.alignment.resolving import resolve
from matcher.errors import InputError
from matcher.oracle.function import FunctionOracle
from matcher.oracle.protocol import Oracle
from matcher.oracle.simulated import SimulatedOracle
from matcher.settings.match import Settings
from matcher.task.stages import Run


def open_oracle(settings: Settings) -> Oracle | None:
    """Give the oracle that the settings name, if any. It is asked nothing yet.

    :param settings: The user's choices.
    :raises InputError: If the reference cannot be read, or the URL is none.
    """
    if settings.oracle is not None:
        return FunctionOracle(settings.oracle, settings.oracle_error or 0)
    if settings.oracle_reference is not None:
        return _ReferenceOracle(settings)
    if settings.oracle_url is not None and settings.oracle_model is not None:
        from matcher.oracle.language_model.oracle import LanguageModelOracle

        return LanguageModelOracle(settings.oracle_url, settings.oracle_model, settings.oracle_error)
    for name in ("questions", "oracle_error"):
        if getattr(settings, name):
            raise InputError(
                f"{name}: there is no oracle; give oracle_url or oracle_reference, or leave it out"
            )
    return None


class _ReferenceOracle(FunctionOracle):
    def __init__(self, settings: Settings) -> None:
        assert settings.oracle_reference is not None
        self._reference, self._file = named_alignment(settings.oracle_reference, "oracle_reference")
        error = settings.oracle_error or 0
        super().__init__(SimulatedOracle(self._reference, error, settings.seed), error, "(simulated)")

    def begin(self, run: Run, budget: float) -> int:
        """Refuse a reference of other ontologies, which would deny every pair."""
        resolve(self._reference, run.task.source, run.task.target, name=self._file)
        return 0
