"""What the bases that run outside this process share: the copies they read, and their failures."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from java_bridge.errors import BridgeError, DeadlineError, HeapError
from java_bridge.workspace import Workspace
from matcher.core.pairs import Pairs
from matcher.errors import BaseMatcherError
from matcher.ontology.writer import write_ontology
from matcher.task.stages import BaseResult
from matcher.task.task import Task


class OutsideBase(ABC):
    """A base that reads copies of the ontologies in a private folder.

    :param name: What messages call it.
    :param timeout: Seconds for each task.
    """

    def __init__(self, name: str, timeout: float) -> None:
        self.name = name
        self._timeout = timeout
        self._workspace: Workspace | None = None

    def match(self, task: Task) -> BaseResult:
        """Match one task, or end the base's processes and raise `BaseMatcherError`.

        :param task: The two ontologies and the settings.
        """
        if not len(task.source) or not len(task.target):
            return BaseResult(self.name, Pairs.of(), Pairs.of(), Pairs.of())
        try:
            with self._reporting():
                return self._match(task)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End the base's processes, and remove its folder."""
        if self._workspace:
            self._workspace.close()

    @abstractmethod
    def _match(self, task: Task) -> BaseResult: ...

    def _new_workspace(self) -> Workspace:
        self.close()
        self._workspace = Workspace()
        return self._workspace

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except DeadlineError as error:
            raise BaseMatcherError(f"base {self.name} {error}; raise --base-timeout") from error
        except HeapError as error:
            advice = "raise --java-memory, or divide the task with --subtasks"
            raise BaseMatcherError(f"base {self.name} {error}; {advice}") from error
        except (BridgeError, OSError) as error:
            raise BaseMatcherError(f"base {self.name} {error}") from error


def write_copies(task: Task, folder: Path) -> tuple[Path, Path]:
    """Write both ontologies as RDF/XML without imports, under the names that MELT gives them.

    :param task: The two ontologies and the settings.
    :param folder: Where to write.
    """
    source, target = folder / "source.rdf", folder / "target.rdf"
    write_ontology(task.source.triples, source)
    write_ontology(task.target.triples, target)
    return source, target
