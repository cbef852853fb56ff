import pytest

from tests.paper.twins import write_twins


@pytest.fixture(scope="session")
def twins(tmp_path_factory):
    return write_twins(tmp_path_factory.mktemp("twins"))
