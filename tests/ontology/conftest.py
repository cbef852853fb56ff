import pytest

from benchmarks.syntaxes import write_each_syntax
from matcher.ontology.loading import load
from tests.support import write_turtle


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """One small ontology in every syntax, by suffix."""
    return {path.suffix[1:]: path for path in write_each_syntax(6, tmp_path_factory.mktemp("samples"))}


@pytest.fixture
def read(tmp_path):
    return lambda body, **options: load(write_turtle(tmp_path / "o.ttl", body), **options)
