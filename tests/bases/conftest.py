import pytest

from tests.bases.cases import organ_task, scratch_folder


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where temporary files go. The test must leave it empty."""
    folder = scratch_folder(tmp_path, monkeypatch)
    yield folder
    assert not list(folder.iterdir())


@pytest.fixture
def task(tmp_path):
    return organ_task(tmp_path)
