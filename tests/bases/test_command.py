from concurrent.futures import ThreadPoolExecutor

import pytest

from matcher.bases.command import CommandBase
from matcher.errors import BaseMatcherError
from tests.bases.cases import ORGAN_MAPPINGS, command, is_gone, labels
from tests.support import eventually

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize("manner", ["url", "path", "document"])
def test_the_answer_is_a_url_a_path_or_the_document(manner, task):
    assert labels(CommandBase(command(manner), 60).match(task).mappings, task) == ORGAN_MAPPINGS


def test_values_stay_single_arguments_and_no_shell_sees_them(task, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDS", "two words; $(exit) ${source}")
    record = tmp_path / "arguments"
    template = command("record", record) + " $[-w ${WORDS}] $[-i ${inputAlignment}] * '|' > x"
    CommandBase(template, 60).match(task)
    assert record.read_text() == repr(["-w", "two words; $(exit) ${source}", "*", "|", ">", "x"])


@pytest.mark.parametrize(
    ("manner", "message"),
    [
        ("crash", r"status 1 \(the dictionary is missing\)"),
        ("silent", "printed no alignment"),
        ("chatter", "printed 'all done' last"),
        ("truncated", "no usable alignment"),
        ("foreign", "none of its mappings"),
    ],
)
def test_a_failure_names_its_cause(manner, message, task):
    with pytest.raises(BaseMatcherError, match=message):
        CommandBase(command(manner), 60).match(task)


def test_the_deadline_ends_the_whole_process_tree(task, tmp_path):
    record = tmp_path / "pids"
    with pytest.raises(BaseMatcherError, match="deadline of 3 s"):
        CommandBase(command("hang", record), 3).match(task)
    eventually(lambda: all(is_gone(int(pid)) for pid in record.read_text().split()))


def test_closing_from_another_thread_stops_the_match(task, tmp_path):
    record = tmp_path / "pids"
    base = CommandBase(command("hang", record), 60)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(base.match, task)
        eventually(record.exists)
        base.close()
        with pytest.raises(BaseMatcherError, match="was stopped"):
            running.result()
    eventually(lambda: all(is_gone(int(pid)) for pid in record.read_text().split()))
