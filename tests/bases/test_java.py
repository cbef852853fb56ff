"""LogMap and AML on the real JVM."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from java_bridge.aml import aml_jar
from matcher.alignment.alignment import read_alignment
from matcher.alignment.resolving import resolve
from matcher.bases.java import AmlBase, LogMapBase
from matcher.errors import BaseMatcherError
from matcher.ontology.loading import load
from matcher.settings.match import Settings
from matcher.task.task import Task
from tests.bases.cases import ORGAN_MAPPINGS, is_gone, jvms, labels, needs_aml
from tests.support import eventually, needs_shared, task_files

pytestmark = pytest.mark.usefixtures("scratch")
both = pytest.mark.parametrize("kind", [LogMapBase, pytest.param(AmlBase, marks=needs_aml)])


def match_shared(kind, name):
    source, target, reference = task_files(name)
    task = Task(load(source), load(target))
    with closing(kind()) as base:
        return base.match(task), resolve(read_alignment(reference), task.source, task.target, name=name).true


def f1(found, true):
    return 2 * found.within(true).sum() / (len(found) + len(true))


@needs_shared
def test_logmap_scores_on_our_copy_of_anatomy_as_on_the_original():
    result, true = match_shared(LogMapBase, "anatomy/mouse-human")
    assert round(f1(result.mappings, true), 3) == 0.881
    assert (len(result.anchors), len(result.mappings)) == (1031, 1405)
    assert true.within(result.candidates).mean() > 0.9


@needs_shared
@needs_aml
def test_aml_on_anatomy_has_sure_anchors_and_wider_candidates():
    result, true = match_shared(AmlBase, "anatomy/mouse-human")
    assert f1(result.mappings, true) > 0.857
    assert result.anchors.within(true).mean() > 0.98
    assert true.within(result.candidates).sum() > true.within(result.mappings).sum()


@needs_shared
def test_an_error_that_logmap_swallows_is_raised():
    with pytest.raises(
        BaseMatcherError, match=r"logmap failed with java\.lang\.NullPointerException.*Processing"
    ) as raised:
        match_shared(LogMapBase, "diso/thinkhome-brick")
    assert "\n" not in str(raised.value)


@both
def test_one_jvm_is_reused_and_a_dead_one_is_replaced(kind, task, scratch):
    with closing(kind()) as base:
        base.match(task)
        (first,) = jvms(scratch)
        base.match(task)
        assert jvms(scratch) == [first]
        first.kill()
        eventually(lambda: is_gone(first.pid) and first.num_threads() == 1)
        assert labels(base.match(task).mappings, task) == ORGAN_MAPPINGS
    assert not jvms(scratch)


@both
def test_the_deadline_ends_the_jvm(kind, task, scratch):
    with pytest.raises(BaseMatcherError, match=r"deadline of 0\.3 s; raise --base-timeout"):
        kind(Settings(base_timeout=0.3)).match(task)
    assert not jvms(scratch)


@pytest.mark.parametrize(("by", "message"), [("close", "was stopped"), ("kill", "lost its JVM")])
def test_a_match_ends_when_its_jvm_does(by, message, task, scratch, capfd):
    base = LogMapBase()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(base.match, task)
        (jvm,) = eventually(lambda: jvms(scratch))
        eventually(lambda: any(line.status == "ESTABLISHED" for line in jvm.net_connections()))
        base.close() if by == "close" else jvm.kill()
        with pytest.raises(BaseMatcherError, match=message):
            running.result()
    assert is_gone(jvm.pid)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("memory", "message"), [("16m", "raise --java-memory"), ("1m", "could not start Java")]
)
def test_too_small_a_heap_is_explained(memory, message, task):
    with pytest.raises(BaseMatcherError, match=message):
        LogMapBase(Settings(java_memory=memory)).match(task)


@needs_aml
def test_aml_notes_which_background_ontologies_are_absent(task, tmp_path):
    jar, home = aml_jar(), tmp_path / "release"
    (home / "store" / "knowledge").mkdir(parents=True)
    (home / jar.name).write_bytes(jar.read_bytes())
    for part in ("store/StopList.txt", "store/knowledge/wordnet"):
        os.symlink(jar.parent / part, home / part)
    (home / "store" / "knowledge" / "doid.owl").touch()
    with closing(AmlBase(Settings(aml_home=home))) as base:
        (note,) = base.match(task).notes
    assert "(uberon.owl, mesh.lexicon)" in note
