"""LogMap and AML, each in a JVM that serves many tasks."""

from abc import abstractmethod
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from java_bridge import aml, logmap
from java_bridge.errors import BridgeError
from java_bridge.jvm import Jvm
from java_bridge.logmap_jars import own_logmap_jar
from java_bridge.output import Output, Row
from java_bridge.runtime import heap_option, java_executable
from java_bridge.workspace import Workspace
from matcher.alignment.correspondence import Correspondence
from matcher.bases.answers import resolve_copies
from matcher.bases.outside import OutsideBase, write_copies
from matcher.core.pairs import Pairs
from matcher.errors import InputError
from matcher.settings.match import Settings
from matcher.task.stages import BaseResult
from matcher.task.task import Task


class JavaBase(OutsideBase):
    """A matcher in a JVM, which starts with the first task and serves the later ones.

    :param name: What messages call it.
    :param settings: The user's choices.
    """

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, settings.base_timeout)
        self._settings = settings
        self._notes: tuple[str, ...] = ()
        self._jvm: Jvm | None = None
        try:
            heap_option(settings.java_memory)
        except BridgeError as error:
            raise InputError(f"java_memory: {error}") from error
        with self._reporting():
            self._check_installation()
            java_executable()

    @abstractmethod
    def _check_installation(self) -> None: ...

    @abstractmethod
    def _start(self, workspace: Workspace) -> Jvm: ...

    @abstractmethod
    def _prepare(self, jvm: Jvm) -> None: ...

    @abstractmethod
    def _run(self, jvm: Jvm, source: Path, target: Path) -> Output: ...

    def _match(self, task: Task) -> BaseResult:
        jvm = self._jvm
        fresh = jvm is None or not jvm.alive
        if jvm is None or fresh:
            jvm = self._jvm = self._start(self._new_workspace())
        with ThreadPoolExecutor(1) as pool, jvm.workspace.deadline(self._timeout):
            warming = pool.submit(self._prepare, jvm) if fresh else None
            copies = write_copies(task, jvm.workspace.folder)
            if warming:
                warming.result()
            output = self._run(jvm, *copies)
            for copy in copies:
                copy.unlink()
        # A mapping that repair weakened to a subsumption stays in the answer, but is no anchor.
        anchors = _pairs([row for row in output.anchors if row[2] == "="], task)
        mappings, candidates = _pairs(output.mappings, task), _pairs(output.candidates, task)
        candidates = Pairs.union(candidates, Pairs.union(anchors, mappings).without(candidates))
        return BaseResult(self.name, anchors, candidates, mappings, self._notes)


def _pairs(rows: list[Row], task: Task) -> Pairs:
    try:
        return resolve_copies(
            [Correspondence(first, second, "=", score) for first, second, _, score in rows], task
        )
    except InputError:  # It matched only what is no entity to us, such as owl:Thing.
        return Pairs.of()


class LogMapBase(JavaBase):
    """LogMap, with its own anchors and over-estimation.

    :param settings: The user's choices.
    """

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("logmap", settings or Settings())

    def _check_installation(self) -> None:
        own_logmap_jar(self._settings.logmap_home)

    def _start(self, workspace: Workspace) -> Jvm:
        return logmap.logmap_jvm(self._settings.logmap_home, self._settings.java_memory, workspace)

    def _prepare(self, jvm: Jvm) -> None:
        logmap.prepare_logmap(jvm)

    def _run(self, jvm: Jvm, source: Path, target: Path) -> Output:
        return logmap.match_with_logmap(jvm, source, target)


class AmlBase(JavaBase):
    """AgreementMakerLight, from a release that the user has unpacked.

    :param settings: The user's choices.
    """

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("aml", settings or Settings())

    def _check_installation(self) -> None:
        if missing := aml.missing_background(self._settings.aml_home):
            self._notes = (
                f"AML ran without its background ontologies ({', '.join(missing)}), so it finds less in "
                "biomedical tasks; copy them from its release into store/knowledge",
            )

    def _start(self, workspace: Workspace) -> Jvm:
        return aml.aml_jvm(self._settings.aml_home, self._settings.java_memory, workspace)

    def _prepare(self, jvm: Jvm) -> None:
        aml.prepare_aml(jvm)

    def _run(self, jvm: Jvm, source: Path, target: Path) -> Output:
        return aml.match_with_aml(jvm, source, target)
